#include "cli/commands.h"
#include "cli/transcript/follow.h"

const RtCliCommand rt_transcript_commands[] = {
  { NULL },
};

gboolean
rt_cli_follow_transcript (RtCli *cli, const char *agent_id, GError **error)
{
  return rt_cli_show (cli, "agents.wait", rt_json_build ("id", rt_json_of_string (agent_id), NULL),
                      NULL, error);
}
