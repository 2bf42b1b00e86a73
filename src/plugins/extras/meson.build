engine_sources += files(
  'copy.c',
  'front-matter.c',
  'programs.c',
  'scan.c',
)
