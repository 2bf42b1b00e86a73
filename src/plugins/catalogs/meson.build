modules += {'unpack': [files('unpack.c'), dependency('libarchive')]}

engine_sources += files(
  'catalog.c',
  'catalogs.c',
  'entry-source.c',
  'folder.c',
  'icons.c',
  'package.c',
  'search.c',
  'shelf.c',
  'shelved.c',
  'source.c',
)
