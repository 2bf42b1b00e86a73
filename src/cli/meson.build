cli_sources += files(
  'arguments.c',
  'complete.c',
  'connection.c',
  'engine-commands.c',
  'main.c',
  'output.c',
  'project-commands.c',
  'sections.c',
  'table.c',
)

subdir('agents')
subdir('transcript')
subdir('worktrees')
subdir('plugins')
subdir('catalogs')
subdir('asks')
subdir('budget')
subdir('away')
subdir('phone')
