engine_sources += files(
  'bus.c',
  'event.c',
)
