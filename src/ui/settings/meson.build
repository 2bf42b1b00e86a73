ui_sources += files('claude.c', 'desktop.c', 'notifications.c', 'page.c', 'projects.c', 'rows.c')
ui_sources += files('pairing.c', 'phone-alerts.c', 'phone.c')
ui_sources += gnome.compile_resources(
  'settings-resources',
  'settings.gresource.xml',
  c_name: 'rt_ui_settings',
)
