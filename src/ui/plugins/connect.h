/* The window that signs in to a plugin's remote server. Closing it cancels that. */
#pragma once

#include "plugins/plugin.h"

#include <adwaita.h>

void rt_connect_show (GtkWidget *parent, RtPlugin *plugin, const char *server);
