engine_deps += dependency('md4c')
engine_sources += files(
  'install.c',
  'invocation.c',
  'launch.c',
  'log-reader.c',
  'nested.c',
  'prompt.c',
  'protocol.c',
  'reply.c',
  'session-output.c',
  'session-records.c',
  'session.c',
  'tools.c',
  'trust.c',
)
