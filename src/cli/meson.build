cli_sources += files(
  'arguments.c',
  'connection.c',
  'engine-commands.c',
  'main.c',
  'output.c',
  'project-commands.c',
)

subdir('agents')
subdir('transcript')
subdir('worktrees')
subdir('plugins')
subdir('asks')
subdir('budget')
