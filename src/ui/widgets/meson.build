ui_sources += files(
  'badge.c',
  'box.c',
  'choice-row.c',
  'dialog-window.c',
  'dialog.c',
  'fit.c',
  'header.c',
  'list.c',
  'picker.c',
  'split.c',
  'steady.c',
  'toast.c',
)
