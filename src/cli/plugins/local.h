/* The commands that do their work here, and not in the engine. */
#pragma once

#include "cli/commands.h"

gboolean rt_cli_new_plugin (RtCli *cli, GError **error);
gboolean rt_cli_test_plugin (RtCli *cli, GError **error);

/* What Claude Code starts for a plugin's hooks and servers. */
gboolean rt_cli_wrap (RtCli *cli, GError **error);
