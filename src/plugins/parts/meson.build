engine_sources += files(
  'awake.c',
  'extras.c',
  'helper-plan.c',
  'helper.c',
  'inhibitor.c',
  'launch.c',
  'part.c',
  'probe.c',
  'program.c',
  'reactions.c',
)
