#include "base/error.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static JsonObject *
folder_args (RtCli *cli, const char *key, const char *value)
{
  return rt_json_build ("folder", rt_cli_path (cli->words[0]), key,
                        key != NULL ? rt_json_of_string (value) : NULL, NULL);
}

static void
print_trust_items (const char *heading, JsonArray *items)
{
  if (rt_json_length (items) > 0)
    rt_print ("%s\n", heading);
  for (guint i = 0; i < rt_json_length (items); i++)
    rt_print ("  %s (%s)\n", rt_json_string (rt_json_object_at (items, i), "text"),
              rt_json_string (rt_json_object_at (items, i), "file"));
}

static void
print_added (JsonNode *result)
{
  JsonObject *project = json_node_get_object (result);

  rt_print (_ ("Added %s\n"), rt_json_string (project, "path"));
  print_trust_items (
      _ ("No agent starts there until you run “ratchet repo trust” for these Claude settings:"),
      rt_json_array (project, "untrusted"));
}

static gboolean
add (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 1, error)
         && rt_cli_show (cli, "projects.add", folder_args (cli, NULL, NULL), print_added, error);
}

static void
print_trusted (JsonNode *result)
{
  if (rt_json_length (json_node_get_array (result)) == 0)
    rt_print (_ ("This folder has no Claude settings that need your trust.\n"));
  print_trust_items (_ ("Trusted, for as long as they stay as they are:"),
                     json_node_get_array (result));
}

static gboolean
trust (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 1, error)
         && rt_cli_show (cli, "projects.trust", folder_args (cli, NULL, NULL), print_trusted,
                         error);
}

static gboolean
remove_project (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "projects.remove", folder_args (cli, NULL, NULL), NULL, error);
}

static void
print_projects (JsonNode *result)
{
  JsonArray *projects = json_node_get_array (result);
  RtTable *table = rt_table_new (3);

  for (guint i = 0; i < rt_json_length (projects); i++)
    {
      rt_table_add (table, RT_STYLE_DIM, rt_json_string (rt_json_object_at (projects, i), "id"));
      rt_table_add (table, RT_STYLE_BOLD, rt_json_string (rt_json_object_at (projects, i), "name"));
      rt_table_add (table, RT_STYLE_PLAIN,
                    rt_json_string (rt_json_object_at (projects, i), "path"));
    }
  rt_table_print (table);
  if (rt_json_length (projects) == 0)
    rt_print (_ ("No projects. A folder becomes one when an agent first works in it.\n"));
}

static gboolean
list (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "projects.list", NULL, print_projects, error);
}

static gboolean
set (RtCli *cli, GError **error)
{
  if (!rt_cli_parse (cli, NULL, 3, 3, error))
    return FALSE;
  if (g_str_equal (cli->words[1], "notify"))
    return rt_cli_show (cli, "projects.setNotify", folder_args (cli, "value", cli->words[2]), NULL,
                        error);
  if (!g_str_equal (cli->words[1], "setup"))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("A project has no setting “%s”. It has: setup, notify."), cli->words[1]);
  return rt_cli_show (cli, "projects.setSetup", folder_args (cli, "command", cli->words[2]), NULL,
                      error);
}

static gboolean
rules (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 1, error)
         && rt_cli_show (cli, "projects.rules", folder_args (cli, NULL, NULL), rt_print_lines,
                         error);
}

static gboolean
drop_rule (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 2, 2, error)
         && rt_cli_show (cli, "projects.dropRule", folder_args (cli, "rule", cli->words[1]), NULL,
                         error);
}

const RtCliCommand rt_project_commands[] = {
  { "repo list", "", N_ ("List your projects"), list },
  { "repo add", "[DIR]", N_ ("Add a project"), add },
  { "repo trust", "[DIR]", N_ ("Trust a folder’s Claude settings as they are now"), trust },
  { "repo remove", "DIR", N_ ("Forget a project, with its trust and rules"), remove_project },
  { "repo set", "DIR KEY VALUE", N_ ("Set a project’s “setup” command, or “notify” on or off"),
    set },
  { "repo rules", "[DIR]", N_ ("List what a project always allows"), rules },
  { "repo drop-rule", "DIR RULE", N_ ("Stop always allowing something"), drop_rule },
  { NULL },
};
