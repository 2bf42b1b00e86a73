engine_sources += files('asks.c')
