#include "cli/transcript/follow.h"

#include "cli/agents/print.h"
#include "cli/output.h"
#include "cli/transcript/print.h"

#include <stdio.h>

typedef struct
{
  RtCli *cli;
  JsonObject *args;
  GHashTable *shown_prompts;
} Follow;

void
rt_cli_print_followed (RtCli *cli, const char *agent_id, JsonNode *entry)
{
  if (cli->json)
    rt_print_json_line (entry);
  else
    rt_print_entry (agent_id, json_node_get_object (entry), FALSE);
}

static void
print_new_prompts (Follow *follow, JsonNode *agent)
{
  JsonArray *pending = rt_json_array (json_node_get_object (agent), "pending");
  gboolean any_new = FALSE;

  for (guint i = 0; i < rt_json_length (pending); i++)
    any_new |= g_hash_table_add (follow->shown_prompts,
                                 g_strdup (rt_json_string (rt_json_object_at (pending, i), "id")));
  if (any_new && !follow->cli->json)
    rt_print_agent_state (agent);
}

static void
item_cb (JsonNode *node, gpointer user_data)
{
  Follow *follow = user_data;
  JsonObject *item = json_node_get_object (node);
  JsonArray *entries = rt_json_array (item, "entries");

  for (guint i = 0; i < rt_json_length (entries); i++)
    rt_cli_print_followed (follow->cli, rt_json_string (follow->args, "id"),
                           json_array_get_element (entries, i));

  /* The next engine carries on from here. */
  if (entries != NULL)
    json_object_set_int_member (follow->args, "after", rt_json_int (item, "end"));
  else
    print_new_prompts (follow, rt_json_member (item, "agent"));
  fflush (stdout);
}

static JsonNode *
follow_from (RtCli *cli, const char *agent_id, gint64 offset, gboolean until_done, GError **error)
{
  g_autoptr (JsonObject) args =
      rt_json_build ("id", rt_json_of_string (agent_id), "after", rt_json_of_int (offset), "follow",
                     rt_json_of_bool (TRUE), "untilDone", rt_json_of_bool (until_done), NULL);
  g_autoptr (GHashTable) shown = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  fflush (stdout);
  return rt_cli_follow (cli, "agents.log", args, item_cb, &(Follow){ cli, args, shown }, error);
}

gboolean
rt_cli_follow_transcript (RtCli *cli, const char *agent_id, GError **error)
{
  g_autoptr (JsonNode) agent = follow_from (cli, agent_id, 0, TRUE, error);

  if (agent == NULL)
    return FALSE;
  if (rt_json_string_is (json_node_get_object (agent), "outcome", "ok"))
    return TRUE;
  cli->exit_code = 1;
  if (!cli->json)
    rt_print_agent_state (agent);
  return TRUE;
}

gboolean
rt_cli_follow_transcript_from (RtCli *cli, const char *agent_id, gint64 offset, GError **error)
{
  g_autoptr (JsonNode) result = follow_from (cli, agent_id, offset, FALSE, error);

  return result != NULL;
}
