engine_sources += files(
  'hours.c',
  'keys.c',
  'settings.c',
  'topic.c',
)
