common_sources += files(
  'client.c',
)

engine_sources += files(
  'call.c',
  'claim.c',
  'engine-operations.c',
  'operations.c',
  'peer.c',
  'project-operations.c',
  'server.c',
)

subdir('agents')
subdir('transcript')
subdir('worktrees')
subdir('plugins')
subdir('catalogs')
subdir('asks')
subdir('budget')
subdir('code')
subdir('away')
subdir('phone')
