/* The list of keyboard shortcuts. GTK's own window for that does not fit a narrow screen. */
#pragma once

#include <gtk/gtk.h>

void rt_shortcuts_present (GtkWindow *parent);
