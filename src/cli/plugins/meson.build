cli_sources += files('before-tool.c', 'commands.c', 'new.c', 'print.c', 'test.c')
