unit_tests += {'catalogs': files('catalogs.c')}
