#include "cli/commands.h"

#include "base/error.h"
#include "cli/output.h"
#include "cli/transcript/follow.h"
#include "cli/transcript/print.h"

#include <glib/gi18n.h>

#define DEFAULT_COUNT 100

/* The last `count` entries, and in `end` the offset after them. */
static JsonArray *
fetch_last (RtCli *cli, guint count, gint64 *end, GError **error)
{
  g_autoptr (GPtrArray) newest_first =
      g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);
  g_autoptr (JsonObject) args = rt_cli_args (cli, "id", NULL, NULL);
  JsonArray *last;

  do
    {
      g_autoptr (JsonNode) result = NULL;
      JsonObject *page;
      JsonArray *entries;

      json_object_set_int_member (args, "limit", count - newest_first->len);
      result = rt_cli_follow (cli, "agents.log", args, NULL, NULL, error);
      if (result == NULL)
        return NULL;
      page = json_node_get_object (result);
      entries = rt_json_array (page, "entries");
      for (guint i = rt_json_length (entries); i > 0 && newest_first->len < count; i--)
        g_ptr_array_add (newest_first, json_array_dup_element (entries, i - 1));
      *end = MAX (*end, rt_json_int (page, "end"));
      json_object_set_int_member (args, "before", rt_json_int (page, "start"));
    }
  while (newest_first->len < count && rt_json_int (args, "before") > 0);
  last = json_array_sized_new (newest_first->len);
  for (guint i = newest_first->len; i > 0; i--)
    json_array_add_element (last, json_node_ref (newest_first->pdata[i - 1]));
  return last;
}

static void
print_whole_entry (JsonNode *entry)
{
  rt_print_entry (NULL, json_node_get_object (entry), TRUE);
}

static gboolean
show_log (RtCli *cli, GError **error)
{
  int count = DEFAULT_COUNT;
  gint64 entry = -1;
  gint64 end = 0;
  gboolean follow = FALSE;
  gboolean todos = FALSE;
  const GOptionEntry options[] = {
    { "entries", 'n', 0, G_OPTION_ARG_INT, &count, N_ ("How many entries; by default 100"), "N" },
    { "follow", 'f', 0, G_OPTION_ARG_NONE, &follow, N_ ("Keep printing new entries"), NULL },
    { "entry", 0, 0, G_OPTION_ARG_INT64, &entry, N_ ("Print one entry in full"), "ID" },
    { "todos", 0, 0, G_OPTION_ARG_NONE, &todos, N_ ("Print the to-do list"), NULL },
    { NULL },
  };
  g_autoptr (JsonArray) entries = NULL;
  g_autoptr (JsonNode) all = NULL;

  if (!rt_cli_parse (cli, options, 1, 1, error))
    return FALSE;
  if (count < 0)
    return rt_fail (error, RT_ERROR_USAGE, _ ("-n takes a number from 0 up"));
  if (follow + todos + (entry != -1) > 1)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Give only one of --follow, --entry and --todos"));
  if (todos || entry != -1)
    return rt_cli_show (cli, "agents.log",
                        rt_json_build ("id", rt_json_of_string (cli->words[0]), "todos",
                                       rt_json_of_bool (todos), "entry", rt_json_of_int (entry),
                                       NULL),
                        todos ? rt_print_todos : print_whole_entry, error);
  entries = fetch_last (cli, count, &end, error);
  if (entries == NULL)
    return FALSE;
  if (cli->json && !follow)
    {
      all = rt_json_of_array (entries);
      rt_print_json (all);
      return TRUE;
    }
  for (guint i = 0; i < rt_json_length (entries); i++)
    rt_cli_print_followed (cli, cli->words[0], json_array_get_element (entries, i));
  return !follow || rt_cli_follow_transcript_from (cli, cli->words[0], end, error);
}

const RtCliCommand rt_transcript_commands[] = {
  { "log", "ID", N_ ("Print an agent’s transcript"), show_log },
  { NULL },
};
