cli_sources += files(
  'commands.c',
  'edits.c',
  'integrate.c',
  'options.c',
  'reports.c',
)
