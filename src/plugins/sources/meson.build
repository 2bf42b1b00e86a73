engine_sources += files(
  'folder.c',
  'git.c',
  'pack.c',
  'source.c',
  'web.c',
)
