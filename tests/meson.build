# Each folder lists its C test programs in `unit_tests`: a name, and its sources.
unit_tests = {}
subdir('unit')

foreach name, sources : unit_tests
  test(name, executable('test-' + name, sources, dependencies: engine_dep))
endforeach

subdir('support')
subdir('bench')
if get_option('window')
  subdir('fuzz')
endif
