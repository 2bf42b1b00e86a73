/* Keeps a list box filled with an RtPluginRow for each plugin, under the heading of its group. */
#pragma once

#include "plugins/plugins.h"

#include <gtk/gtk.h>

/* Rows arrive a few in each frame, from the top down, so that a long list never stalls. While
 * no row is selected, the first becomes so. */
void rt_plugin_list_bind (GtkListBox *list, RtPlugins *plugins);

/* The row of `plugin`, made now if it has yet to arrive. */
GtkListBoxRow *rt_plugin_list_ensure_row (GtkListBox *list, RtPlugin *plugin);
