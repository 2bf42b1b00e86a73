ui_sources += files('bar.c', 'dialog.c')
ui_sources += gnome.compile_resources('away-resources', 'away.gresource.xml', c_name: 'rt_ui_away')
