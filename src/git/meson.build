engine_sources += files(
  'worktrees.c',
)
