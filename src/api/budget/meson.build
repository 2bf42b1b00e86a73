engine_sources += files('operations.c')
