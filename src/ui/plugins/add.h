/* The Add plugin window. */
#pragma once

#include "plugins/plugins.h"

#include <adwaita.h>

/* Opens it over the window of `parent`. `kind` is "folder", "git", "pack", "npm" or "module". */
void rt_plugin_add_show (GtkWidget *parent, RtPlugins *plugins, const char *kind);

/* Goes to the first plugin that was added, and names those that were not. */
void rt_added_show (GtkWidget *parent, const RtAdded *added);
