cli_sources += files('commands.c', 'follow.c', 'print.c')
