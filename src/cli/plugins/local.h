/* The commands that need no engine. */
#pragma once

#include "cli/commands.h"

gboolean rt_cli_new_plugin (RtCli *cli, GError **error);

/* Runs a plugin's PreToolUse hook, and passes on only what denies, asks or adds context. */
gboolean rt_cli_run_before_tool (RtCli *cli, GError **error);
