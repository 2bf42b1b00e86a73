ui_sources += files('page.c')
ui_sources += gnome.compile_resources('worktrees-resources', 'worktrees.gresource.xml', c_name: 'rt_ui_worktrees')
