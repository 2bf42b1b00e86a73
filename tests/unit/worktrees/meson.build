unit_tests += {
  'worktree-changes': files('changes.c'),
  'worktree-first-screen': files('first-screen.c'),
  'worktree-names': files('names.c'),
  'worktree-turns': files('turns.c'),
}
