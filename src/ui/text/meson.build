ui_deps += dependency('gtksourceview-5', version: '>= 5.6')
ui_sources += files(
  'code-text.c',
  'code-view.c',
  'edit-view.c',
  'markdown-view.c',
  'markdown.c',
  'pieces.c',
  'preedit.c',
  'syntax.c',
)
ui_sources += gnome.compile_resources('text-resources', 'text.gresource.xml', c_name: 'rt_ui_text')
install_data('language2.rng', install_dir: pkgdatadir / 'syntax')
