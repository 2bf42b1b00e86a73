/* All about one plugin: its sections, in a scrolling column. */
#pragma once

#include "engine/engine.h"

#include <gtk/gtk.h>

GtkWidget *rt_plugin_detail_new (RtEngine *engine, RtPlugin *plugin);
