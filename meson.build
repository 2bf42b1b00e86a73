project(
  'ratchet',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'app.ratchet.Ratchet'
libexecdir = get_option('libexecdir') / 'ratchet'
pkgdatadir = get_option('datadir') / 'ratchet'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', 'ratchet')
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('PACKAGE_BINDIR', get_option('bindir'))
config.set_quoted('PACKAGE_LIBEXECDIR', libexecdir)
config.set_quoted('PACKAGE_DATADIR', pkgdatadir)
config.set_quoted('PACKAGE_LOCALEDIR', get_option('localedir'))
config.set('_GNU_SOURCE', 1)

# Debian 12's versions: nothing newer can be called, and nothing warns of later deprecations.
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2', 'SOUP': '3_2'}
  config.set(library + '_VERSION_MIN_REQUIRED', library + '_VERSION_' + version)
  config.set(library + '_VERSION_MAX_ALLOWED', library + '_VERSION_' + version)
endforeach
configure_file(output: 'config.h', configuration: config)

# Apart, so that a compiler cache can share all other objects between prefixes.
configure_file(output: 'prefix.h', configuration: {'PACKAGE_PREFIX': '"@0@"'.format(get_option('prefix'))})

add_project_arguments(
  '-include' + meson.project_build_root() / 'config.h',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wformat-security',
    '-Wmissing-prototypes',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-fstack-protector-strong',
  ),
  language: 'c',
)

subdir('src')
subdir('data')
subdir('plugins')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
