ui_sources += files('presence.c')
