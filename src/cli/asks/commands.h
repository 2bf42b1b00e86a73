/* Plugins' questions. The commands are rows of rt_plugin_commands. */
#pragma once

#include "cli/commands.h"

void rt_print_asks (JsonArray *asks);

gboolean rt_cli_list_asks (RtCli *cli, GError **error);

/* The command's name is the answer. */
gboolean rt_cli_answer_ask (RtCli *cli, GError **error);
