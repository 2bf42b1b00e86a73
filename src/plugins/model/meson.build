common_sources += files('tree.c', 'wrapping.c')

engine_sources += files(
  'consent.c',
  'details.c',
  'guard.c',
  'manifest.c',
  'setting.c',
)
