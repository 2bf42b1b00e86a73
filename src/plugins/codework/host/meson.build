codework = get_option('codework')
node = find_program('node', required: codework, version: '>= 18.19')
npm = find_program('npm', required: codework)

if node.found() and npm.found()
  custom_target(
    output: 'codework',
    command: [node, files('build.js'), '@OUTPUT@', '@PRIVATE_DIR@', codework.auto() ? '--optional' : []],
    depend_files: files(
      'context.js',
      'execute.js',
      'loader.js',
      'main.js',
      'modules.js',
      'no-programs.cjs',
      'package-lock.json',
      'prompt.js',
      'registry.js',
      'report.js',
      'schema.js',
      'sdk/index.d.ts',
      'sdk/index.js',
      'sdk/location.d.ts',
      'sdk/location.js',
      'sdk/package.json',
      'sdk/progress.d.ts',
      'sdk/progress.js',
      'sdk/sandbox.d.ts',
      'sdk/sandbox.js',
      'server.js',
      'services.js',
      'socket.cjs',
    ),
    install: true,
    install_dir: pkgdatadir,
  )
endif
