if get_option('window')
  executable(
    'atspi-driver',
    'atspi-driver.c',
    dependencies: [common_dep, dependency('atspi-2', include_type: 'system')],
  )
  executable('slow-drag', 'slow-drag.c', dependencies: [common_dep, dependency('gtk4', include_type: 'system')])
endif

# It is also loaded into programs that have no sanitizers.
shared_module('jumping-clock', 'jumping-clock.c', override_options: ['b_sanitize=none'])
shared_module('held-disk', 'held-disk.c', override_options: ['b_sanitize=none'])
