engine_sources += files(
  'place.c',
  'project.c',
  'projects.c',
)
