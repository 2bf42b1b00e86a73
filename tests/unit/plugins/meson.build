unit_tests += {'plugin-model': files('model.c')}
