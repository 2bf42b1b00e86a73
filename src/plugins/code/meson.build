engine_sources += files(
  'allowance.c',
  'part.c',
  'process.c',
)

install_data(
  'shim/api.mjs',
  'shim/main.mjs',
  'shim/rehearsal.mjs',
  'shim/stage.mjs',
  'shim/start.cjs',
  'shim/understudy.mjs',
  install_dir: pkgdatadir / 'code',
)
