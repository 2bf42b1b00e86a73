ui_sources += files(
  'attention.c',
  'callout.c',
  'card.c',
  'choices.c',
  'detail.c',
  'format.c',
  'list.c',
  'new-task.c',
  'page.c',
  'prompt-card.c',
  'questions.c',
  'request.c',
  'roster.c',
  'rules.c',
  'trust.c',
  'warnings.c',
)
ui_sources += gnome.compile_resources('agents-resources', 'agents.gresource.xml', c_name: 'rt_ui_agents')
