ui_sources += files('page.c')
ui_sources += gnome.compile_resources('plugins-resources', 'plugins.gresource.xml', c_name: 'rt_ui_plugins')
