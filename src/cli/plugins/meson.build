cli_sources += files(
  'commands.c',
  'new.c',
  'print.c',
  'sign-in.c',
  'test.c',
  'wrap-guard.c',
  'wrap-hook.c',
  'wrap-run.c',
  'wrap.c',
)
