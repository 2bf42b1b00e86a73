engine_sources += files(
  'doctor.c',
  'engine.c',
)
