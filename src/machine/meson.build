engine_sources += files(
  'limits.c',
  'monitor.c',
  'processes.c',
  'spending.c',
  'system.c',
)
