unit_tests += {'text-diff': files('text-diff.c')}
