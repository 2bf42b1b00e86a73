engine_sources += files(
  'agents.c',
  'operations.c',
  'run.c',
)
