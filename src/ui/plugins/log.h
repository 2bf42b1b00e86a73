/* A plugin's log on screen. It follows new lines. */
#pragma once

#include "plugins/plugin.h"

#include <gtk/gtk.h>

/* Its last `count` lines. */
GtkWidget *rt_log_view_new (RtPlugin *plugin, guint count);

/* All of it, in a dialog over the window of `parent`. */
void rt_log_show (GtkWidget *parent, RtPlugin *plugin);
