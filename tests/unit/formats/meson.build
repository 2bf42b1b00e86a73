unit_tests += {'format-text': files('text.c')}
