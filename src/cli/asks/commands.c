#include "cli/asks/commands.h"

#include "cli/output.h"

#include <glib/gi18n.h>

/* Not a table, which would cut the question that is to be approved. */
void
rt_print_asks (JsonArray *asks)
{
  for (guint i = 0; i < rt_json_length (asks); i++)
    {
      JsonObject *ask = rt_json_object_at (asks, i);
      const char *agent = rt_json_string (ask, "agentId");

      rt_print_styled (RT_STYLE_BOLD, "%s", rt_json_string (ask, "id"));
      rt_print ("  %s", rt_json_string (ask, "plugin"));
      if (agent != NULL)
        rt_print_styled (RT_STYLE_DIM, _ ("  about agent %s"), agent);
      rt_print ("\n");
      rt_print_indented (RT_STYLE_PLAIN, "    ", rt_json_string (ask, "question"));
    }
  if (rt_json_length (asks) > 0)
    rt_print_styled (RT_STYLE_DIM, "  ratchet approve|reject %s\n",
                     rt_json_length (asks) == 1 ? rt_json_string (rt_json_object_at (asks, 0), "id")
                                                : "ID");
}

static void
print_list (JsonNode *result)
{
  rt_print_asks (json_node_get_array (result));
  if (rt_json_length (json_node_get_array (result)) == 0)
    rt_print ("%s\n", _ ("No plugin waits for an answer."));
}

gboolean
rt_cli_list_asks (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "asks.list", NULL, print_list, error);
}

gboolean
rt_cli_answer_ask (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "asks.answer",
                         rt_json_build ("id", rt_json_of_string (cli->words[0]), "answer",
                                        rt_json_of_string (cli->command->name), NULL),
                         NULL, error);
}
