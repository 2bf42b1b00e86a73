engine_sources += files(
  '../alerts/notice.c',
  '../alerts/notices.c',
  'limits.c',
  'monitor.c',
  'processes.c',
  'spending.c',
  'system.c',
)
