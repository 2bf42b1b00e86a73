/* The ways to turn a plugin on. */
#pragma once

#include "plugins/plugin.h"

#include <gtk/gtk.h>

/* Opens the Allow dialog over the window of `parent`. It allows only what it showed. */
void rt_review_show (GtkWidget *parent, RtPlugin *plugin);

/* Follows the plugin. For one that is not allowed it stays off, and opens the Allow dialog. */
GtkWidget *rt_plugin_switch_new (RtPlugin *plugin);
