engine_sources += files(
  'folder.c',
  'git.c',
  'pack.c',
  'session.c',
  'source.c',
  'web.c',
)
