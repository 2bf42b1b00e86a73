#pragma once

#include "cli/commands.h"

/* For `run --follow`: prints an agent's transcript from its start until it is done. */
gboolean rt_cli_follow_transcript (RtCli *cli, const char *agent_id, GError **error);
