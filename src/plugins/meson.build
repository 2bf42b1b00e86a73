engine_sources += files(
  'plugins.c',
)
