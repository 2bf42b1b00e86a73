/* An installed plugin in the list. */
#pragma once

#include "plugins/plugin.h"

#include <gtk/gtk.h>

#define RT_TYPE_PLUGIN_ROW (rt_plugin_row_get_type ())
G_DECLARE_FINAL_TYPE (RtPluginRow, rt_plugin_row, RT, PLUGIN_ROW, GtkListBoxRow)

GtkWidget *rt_plugin_row_new (RtPlugin *plugin);
RtPlugin *rt_plugin_row_get_plugin (RtPluginRow *self);

/* The group that it is sorted under. That follows the plugin's, one row at a time, so that the list
 * stays in order when several plugins change at once. */
RtPluginGroup rt_plugin_row_get_group (RtPluginRow *self);
