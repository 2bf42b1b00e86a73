if get_option('window')
  adwaita_dep = dependency('libadwaita-1')
  executable('window-floor', 'window-floor.c', dependencies: adwaita_dep)
  shared_module('frame-probe', 'frame-probe.c', dependencies: [adwaita_dep, dependency('dl', required: false)])
  shared_module('review-probe', 'review-probe.c', dependencies: [adwaita_dep, dependency('dl', required: false)])
endif
