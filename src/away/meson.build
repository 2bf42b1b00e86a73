engine_sources += files(
  'away.c',
  'commands.c',
  'edits.c',
  'judge.c',
  'list.c',
  'log.c',
  'times.c',
)
