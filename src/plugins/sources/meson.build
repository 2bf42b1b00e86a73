engine_sources += files(
  'clone-failure.c',
  'folder.c',
  'git.c',
  'pack.c',
  'session.c',
  'source.c',
  'web.c',
)
