engine_sources += files(
  'copy.c',
  'front-matter.c',
  'handover.c',
  'programs.c',
  'scan.c',
  'servers.c',
)
