/* The Add plugin window. */
#pragma once

#include "plugins/plugins.h"

#include <adwaita.h>

#define RT_TYPE_PLUGIN_ADD (rt_plugin_add_get_type ())
G_DECLARE_FINAL_TYPE (RtPluginAdd, rt_plugin_add, RT, PLUGIN_ADD, AdwWindow)

/* Opens it over the window of `parent`. `kind` is "folder", "git" or "pack". */
void rt_plugin_add_show (GtkWidget *parent, RtPlugins *plugins, const char *kind);

/* Goes to the first plugin that was added, and names those that were not. */
void rt_added_show (GtkWidget *parent, const RtAdded *added);
