engine_sources += files('operations.c', 'review.c', 'target.c')
