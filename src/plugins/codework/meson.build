engine_sources += files(
  'codework.c',
  'declared.c',
  'download.c',
  'entry.c',
  'gather.c',
  'host.c',
  'jsonc.c',
  'launch.c',
  'npm.c',
  'part.c',
  'reader.c',
  'settings.c',
  'snapshot.c',
  'sources.c',
  'spec.c',
)

subdir('host')
