engine_sources += files('operations.c', 'sign-in.c')
