ui_sources += files('checks.c', 'cost.c', 'graph.c', 'page.c', 'row.c', 'tile.c', 'trees.c')
ui_sources += gnome.compile_resources(
  'machine-resources',
  'machine.gresource.xml',
  c_name: 'rt_ui_machine',
)
