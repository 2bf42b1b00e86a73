datadir = get_option('datadir')
places = {
  'bindir': get_option('prefix') / get_option('bindir'),
  'screenshots': get_option('screenshots_url') != '' ? get_option('screenshots_url') : 'file://' + get_option('prefix') / pkgdatadir / 'screenshots',
}

if meson.can_run_host_binaries()
  custom_target(
    input: 'ratchet.1.in',
    output: 'ratchet.1',
    command: [files('make-man-page.sh'), ratchet, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
install_data('completions/ratchet.bash', rename: 'ratchet', install_dir: datadir / 'bash-completion/completions')
install_data('completions/_ratchet', install_dir: datadir / 'zsh/site-functions')
install_data('completions/ratchet.fish', install_dir: datadir / 'fish/vendor_completions.d')

if not get_option('engine')
  subdir_done()
endif

configure_file(
  input: 'ratchet.service.in',
  output: '@BASENAME@',
  configuration: places,
  install_dir: datadir / 'systemd/user',
)

if not get_option('window')
  subdir_done()
endif

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
if get_option('screenshots_url') == ''
  install_subdir(meson.project_source_root() / 'docs/screenshots', install_dir: pkgdatadir)
endif

configure_file(
  input: app_id + '.service.in',
  output: '@BASENAME@',
  configuration: places,
  install_dir: datadir / 'dbus-1/services',
)

# i18n.merge_file() would not run again when a translation changes.
po = meson.project_source_root() / 'po'
catalogs = []
foreach language : import('fs').read(po / 'LINGUAS').split()
  catalogs += po / language + '.po'
endforeach
foreach name, kind : {'desktop': ['desktop', 'applications'], 'metainfo.xml': ['xml', 'metainfo']}
  file = app_id + '.' + name
  custom_target(
    input: configure_file(input: file + '.in', output: file + '.in', configuration: places),
    output: file,
    command: [find_program('msgfmt'), '--' + kind[0], '--template=@INPUT@', '-d', po, '-o', '@OUTPUT@'],
    depend_files: catalogs,
    install: true,
    install_dir: datadir / kind[1],
  )
endforeach
