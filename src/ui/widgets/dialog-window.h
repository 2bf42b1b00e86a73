/* The base of dialogs with a header bar of their own: modal, and closed by Escape. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_DIALOG_WINDOW (rt_dialog_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (RtDialogWindow, rt_dialog_window, RT, DIALOG_WINDOW, AdwWindow)

struct _RtDialogWindowClass
{
  AdwWindowClass parent_class;
};

/* Sizes it within the window that it is transient for. `height` may be -1. */
void rt_dialog_window_set_size (gpointer self, int width, int height);
