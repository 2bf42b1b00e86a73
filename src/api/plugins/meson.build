engine_sources += files('ask-to-run.c', 'operations.c', 'sources.c')
