/* The shipped plugins that are not installed, each with Install. It hides when there is none. */
#pragma once

#include "plugins/plugins.h"

#include <adwaita.h>

#define RT_TYPE_SUGGESTED_PLUGINS (rt_suggested_plugins_get_type ())
G_DECLARE_FINAL_TYPE (RtSuggestedPlugins, rt_suggested_plugins, RT, SUGGESTED_PLUGINS, AdwBin)

GtkWidget *rt_suggested_plugins_new (RtPlugins *plugins);
