engine_sources += files(
  'keys.c',
  'settings.c',
)
