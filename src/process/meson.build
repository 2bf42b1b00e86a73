common_sources += files(
  'command.c',
  'environment.c',
  'git.c',
  'launcher.c',
  'run.c',
)

engine_sources += files(
  'kept.c',
  'scope.c',
)
