ui_sources += files('badge.c', 'dialog.c', 'header.c', 'picker.c', 'split.c', 'toast.c')
