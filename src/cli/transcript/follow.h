#pragma once

#include "cli/commands.h"

/* For `run --follow`: prints an agent's transcript from its start until it is done. */
gboolean rt_cli_follow_transcript (RtCli *cli, const char *agent_id, GError **error);

/* Prints it from `offset` on, for as long as the engine runs. */
gboolean rt_cli_follow_transcript_from (RtCli *cli, const char *agent_id, gint64 offset,
                                        GError **error);

/* One entry: with --json, on one line. */
void rt_cli_print_followed (RtCli *cli, const char *agent_id, JsonNode *entry);
