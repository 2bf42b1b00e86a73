/* Signing in to plugins' servers. These are rows of rt_plugin_commands. */
#pragma once

#include "cli/commands.h"

gboolean rt_cli_connect_plugin (RtCli *cli, GError **error);
gboolean rt_cli_disconnect_plugin (RtCli *cli, GError **error);
