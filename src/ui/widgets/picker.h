/* The desktop's own chooser for a file or a folder. */
#pragma once

#include <gtk/gtk.h>

typedef void (*RtPickFunc) (GtkWidget *parent, const char *path);

/* `action` is GTK_FILE_CHOOSER_ACTION_OPEN or _SELECT_FOLDER. Calls `picked` if the owner picks
 * one while `parent`, any widget in a window, still exists. */
void rt_pick (GtkWidget *parent, GtkFileChooserAction action, const char *title, RtPickFunc picked);
