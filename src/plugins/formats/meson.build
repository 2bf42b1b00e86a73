engine_sources += files(
  'foreign/about.c',
  'foreign/agent-plugins.c',
  'foreign/credentials.c',
  'foreign/kin.c',
  'foreign/mcp-file.c',
  'ratchet/permissions.c',
  'ratchet/reader.c',
  'ratchet/sections.c',
  'readers.c',
  'shape.c',
)
