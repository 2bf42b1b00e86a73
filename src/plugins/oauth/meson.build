engine_sources += files(
  'discovery.c',
  'grant.c',
  'redirect.c',
  'request.c',
  'sign-in.c',
  'stored.c',
  'tokens.c',
)
