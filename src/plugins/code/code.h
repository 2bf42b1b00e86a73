/* Code plugins, as the layers above see them. */
#pragma once

#include "base/channel.h"
#include "plugins/plugins.h"

/* Serves one request of a plugin's code, and replies on `channel`. `*peer` is NULL at first, and is
 * dropped when that code ends. */
typedef void (*RtCodeServeFunc) (RtPlugin *plugin, RtChannel *channel, GObject **peer,
                                 const RtRequest *request, gpointer user_data);

/* Call it before the main loop runs. */
void rt_plugins_serve_code (RtPlugins *self, RtCodeServeFunc func, gpointer user_data);

/* Whether any plugin's code runs a command, which a leaving engine would end. */
gboolean rt_plugins_run_commands (RtPlugins *self);

/* Counts `command` as one of the plugin's until it is finalized. Fails if it has too many. */
gboolean rt_plugin_add_command (RtPlugin *self, GObject *command, GError **error);
