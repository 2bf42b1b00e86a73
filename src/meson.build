includes = include_directories('.', '..')

gio_dep = dependency('gio-unix-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0', version: '>= 1.6')

# Each folder adds to these. `common` is all that the command line may link.
common_sources = []
engine_sources = []
engine_deps = []
cli_sources = []
modules = {} # A name, to its sources and its library: see base/module.h.

subdir('keeper')
subdir('base')
subdir('process')
if get_option('engine')
  subdir('events')
  subdir('claude')
  subdir('settings')
  subdir('projects')
  subdir('agents')
  subdir('transcript')
  subdir('alerts')
  subdir('asks')
  subdir('git')
endif
subdir('budget')
if get_option('engine')
  subdir('plugins')
  subdir('away')
  subdir('machine')
  subdir('allowance')
  subdir('engine')
else
  subdir('plugins/model')
endif
subdir('api')
if get_option('engine')
  subdir('phone')
  subdir('desktop')
endif
subdir('cli')

common_dep = declare_dependency(
  link_with: static_library(
    'common',
    common_sources,
    include_directories: includes,
    dependencies: [gio_dep, json_dep],
  ),
  include_directories: includes,
  dependencies: [gio_dep, json_dep],
)

ratchet = executable('ratchet', cli_sources, dependencies: common_dep, install: true)

if not get_option('engine')
  subdir_done()
endif

engine_dep = declare_dependency(
  link_with: static_library('engine', engine_sources, dependencies: [common_dep, engine_deps]),
  dependencies: [common_dep, engine_deps],
)

foreach name, parts : modules
  shared_module(
    name,
    parts[0],
    name_prefix: '',
    dependencies: [common_dep, parts[1]],
    install: true,
    install_dir: libexecdir,
  )
endforeach

executable(
  'ratchet-engine',
  'serve/main.c',
  dependencies: engine_dep,
  install: true,
  install_dir: libexecdir,
)

if get_option('window')
  subdir('ui')
endif
