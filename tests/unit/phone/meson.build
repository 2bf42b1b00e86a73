unit_tests += {'phone-parsers': files('parsers.c'), 'phone-pairing': files('pairing.c')}
