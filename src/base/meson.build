common_sources += files(
  'channel.c',
  'error.c',
  'files.c',
  'json-values.c',
  'json.c',
  'module.c',
  'paths.c',
  'problems.c',
  'sandbox.c',
  'socket.c',
  'store.c',
  'text.c',
)
