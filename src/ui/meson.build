# Each folder adds to these. Its resources go under /app/ratchet/Ratchet/FOLDER, where a style.css
# is loaded if there is one.
ui_deps = [dependency('libadwaita-1', version: '>= 1.2')]
ui_sources = files(
  'about.c',
  'application.c',
  'main.c',
  'pages.c',
  'scheduling.c',
  'shortcuts.c',
  'window.c',
)
ui_sources += gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'rt_ui')
ui_sources += gnome.compile_resources(
  'no-theme',
  'no-theme.gresource.xml',
  c_name: 'rt_no_theme',
  extra_args: '--manual-register',
)

subdir('widgets')
subdir('text')
subdir('transcript')
subdir('agents')
subdir('plugins')
subdir('worktrees')
subdir('budget')
subdir('machine')
subdir('settings')
subdir('away')
subdir('desktop')

if get_option('tests') and get_option('b_sanitize').contains('address')
  ui_sources += files('../../tests/support/gtk-leaks.c', '../../tests/support/quark-table.c')
endif

executable(
  'ratchet-window',
  ui_sources,
  dependencies: [engine_dep, ui_deps],
  implicit_include_directories: false,
  install: true,
  install_dir: libexecdir,
)
