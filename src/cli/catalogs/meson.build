cli_sources += files('commands.c', 'sign-in.c')
