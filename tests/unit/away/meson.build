unit_tests += {'away-commands': files('commands.c')}
