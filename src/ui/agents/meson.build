ui_sources += files('page.c')
ui_sources += gnome.compile_resources('agents-resources', 'agents.gresource.xml', c_name: 'rt_ui_agents')
