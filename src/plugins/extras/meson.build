engine_sources += files(
  'choices.c',
  'copy.c',
  'describe.c',
  'front-matter.c',
  'handover.c',
  'inline-shells.c',
  'programs.c',
  'scan-hooks.c',
  'scan-servers.c',
  'scan.c',
  'servers.c',
  'view-programs.c',
)
