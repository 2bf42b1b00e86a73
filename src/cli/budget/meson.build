cli_sources += files(
  'ask.c',
  'commands.c',
  'edits.c',
  'integrate.c',
  'options.c',
  'reports.c',
)
