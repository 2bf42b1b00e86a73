engine_sources += files(
  '../alerts/notice.c',
  '../alerts/notices.c',
  '../settings/hours.c',
  'limits.c',
  'monitor.c',
  'processes.c',
  'spending.c',
  'system.c',
)
