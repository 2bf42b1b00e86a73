cli_sources += files('commands.c', 'print.c')
