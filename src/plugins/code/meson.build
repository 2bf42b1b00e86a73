engine_sources += files(
  'part.c',
  'process.c',
  'start-limit.c',
  'timers.c',
)

install_data(
  'shim/api.cjs',
  'shim/empty.mjs',
  'shim/main.cjs',
  'shim/rehearsal.mjs',
  'shim/stage.mjs',
  'shim/understudy.mjs',
  install_dir: pkgdatadir / 'code',
)
