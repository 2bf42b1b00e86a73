unit_tests += {
  'budget-cache': files('cache.c'),
  'budget-parsers': files('parsers.c'),
}
