engine_sources += files(
  'allowance.c',
  'part.c',
  'process.c',
)

install_data(
  'shim/api.cjs',
  'shim/main.cjs',
  'shim/rehearsal.mjs',
  'shim/stage.mjs',
  'shim/understudy.mjs',
  install_dir: pkgdatadir / 'code',
)
