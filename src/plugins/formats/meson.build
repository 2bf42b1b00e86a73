engine_sources += files(
  'ratchet/permissions.c',
  'ratchet/reader.c',
  'ratchet/sections.c',
  'readers.c',
  'shape.c',
)
