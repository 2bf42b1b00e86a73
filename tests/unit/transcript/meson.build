unit_tests += {
  'text-diff': files('text-diff.c'),
  'transcript-excerpt': files('excerpt.c'),
  'transcript-held': files('held.c'),
  'transcript-skim': files('skim.c'),
}
