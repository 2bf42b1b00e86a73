if get_option('window')
  executable(
    'atspi-driver',
    'atspi-driver.c',
    dependencies: [common_dep, dependency('atspi-2', include_type: 'system')],
  )
endif
