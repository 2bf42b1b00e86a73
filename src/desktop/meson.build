engine_sources += files(
  'background.c',
  'notifier.c',
  'tray-icon.c',
  'tray-menu.c',
  'tray.c',
)
engine_deps += cc.find_library('m')
