engine_deps += [
  dependency('libsecret-1'),
  dependency('libsoup-3.0', version: '>= 3.2'),
  dependency('yaml-0.1'),
]

engine_sources += files(
  'plugin.c',
  'plugins.c',
)

subdir('model')
subdir('extras')
subdir('formats')
subdir('sources')
subdir('parts')
subdir('code')
subdir('host')
subdir('codework')
subdir('catalogs')
subdir('oauth')
