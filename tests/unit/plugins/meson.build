unit_tests += {'plugin-model': files('model.c')}
unit_tests += {'asks': files('asks.c')}
