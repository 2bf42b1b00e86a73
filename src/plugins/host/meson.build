engine_sources += files(
  'allow.c',
  'install.c',
  'launch-step.c',
  'order.c',
  'records.c',
  'scan.c',
  'secrets.c',
  'skills.c',
  'status.c',
  'updates.c',
  'values.c',
)
