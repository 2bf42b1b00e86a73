unit_tests += {'codework': files('codework.c')}
