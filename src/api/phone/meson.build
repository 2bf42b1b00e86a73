engine_sources += files('changes.c')
