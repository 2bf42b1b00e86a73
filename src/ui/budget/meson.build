ui_sources += files('edits.c', 'group-card.c', 'row.c', 'view.c')
ui_sources += gnome.compile_resources(
  'budget-resources',
  'budget.gresource.xml',
  c_name: 'rt_ui_budget',
)
