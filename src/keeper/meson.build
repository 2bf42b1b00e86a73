keeper_shared_sources = files('address.c', 'append.c', 'tree.c')
common_sources += keeper_shared_sources

executable(
  'ratchet-keeper',
  keeper_shared_sources,
  files('buffer.c', 'clients.c', 'main.c', 'output.c', 'probe.c', 'program.c'),
  include_directories: includes,
  # The sanitizers cannot be linked statically.
  link_args: get_option('b_sanitize') == 'none' ? ['-static'] : [],
  install: true,
  install_dir: libexecdir,
)

executable(
  'ratchet-starter',
  'starter.c',
  link_args: '-static',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: libexecdir,
)
