/* The commands that do their work here, and not in the engine. */
#pragma once

#include "cli/commands.h"

gboolean rt_cli_new_plugin (RtCli *cli, GError **error);
gboolean rt_cli_test_plugin (RtCli *cli, GError **error);

/* Runs a plugin's PreToolUse hook, and passes on only what denies, asks or adds context. */
gboolean rt_cli_run_before_tool (RtCli *cli, GError **error);
