engine_sources += files(
  '../alerts/notice.c',
  '../alerts/notices.c',
  '../settings/hours.c',
  'spending.c',
)
