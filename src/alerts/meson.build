engine_sources += files('alerts.c', 'notice.c', 'notices.c')
