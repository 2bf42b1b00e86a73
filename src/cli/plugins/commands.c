#include "cli/commands.h"

#include "base/error.h"
#include "cli/asks/commands.h"
#include "cli/output.h"
#include "cli/plugins/local.h"
#include "cli/plugins/print.h"
#include "cli/plugins/sign-in.h"
#include "plugins/model/setting.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_VALUE_BYTES (RT_SETTING_MAX_BYTES + strlen ("\r\n"))

static void
print_progress (JsonNode *item, gpointer user_data)
{
  if (isatty (STDERR_FILENO))
    rt_print_aside ("%s…\n", rt_json_node_string (item));
}

static gboolean
add (RtCli *cli, GError **error)
{
  gboolean pack = FALSE;
  const GOptionEntry options[] = { { "pack", 0, 0, G_OPTION_ARG_NONE, &pack,
                                     N_ ("The link is a pack, though it does not end in .json"),
                                     NULL },
                                   { NULL } };
  g_autoptr (JsonNode) result = NULL;
  JsonNode *plugins;
  JsonArray *errors;

  if (!rt_cli_parse (cli, options, 1, 1, error))
    return FALSE;
  result = rt_cli_stream (cli, "plugins.add",
                          rt_json_build ("source", rt_json_of_string (cli->words[0]), "cwd",
                                         rt_cli_path (NULL), "kind",
                                         pack ? rt_json_of_string ("pack") : NULL, NULL),
                          print_progress, NULL, error);
  if (result == NULL)
    return FALSE;
  plugins = rt_json_member (json_node_get_object (result), "plugins");
  errors = rt_json_array (json_node_get_object (result), "errors");
  if (cli->json)
    rt_print_json (plugins);
  for (guint i = 0; !cli->json && i < rt_json_length (json_node_get_array (plugins)); i++)
    {
      JsonNode *plugin = json_array_get_element (json_node_get_array (plugins), i);

      rt_print_plugin_status (plugin);
      rt_print (_ ("  Review it with “ratchet plugin allow %s”.\n"),
                rt_json_string (json_node_get_object (plugin), "name"));
    }
  for (guint i = 0; i < rt_json_length (errors); i++)
    rt_print_error ("%s", rt_json_string_at (errors, i));
  cli->exit_code = rt_json_length (errors) > 0;
  return TRUE;
}

static void
print_list (JsonNode *plugins)
{
  if (rt_json_length (json_node_get_array (plugins)) == 0)
    rt_print (_ ("No plugin is installed. “ratchet plugin suggested” lists some to start with.\n"));
  rt_print_plugins (plugins);
}

static gboolean
list (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "plugins.list", NULL, print_list, error);
}

static void
print_suggested (JsonNode *result)
{
  JsonArray *plugins = json_node_get_array (result);
  RtTable *table = rt_table_new (3);

  for (guint i = 0; i < rt_json_length (plugins); i++)
    {
      JsonObject *plugin = rt_json_object_at (plugins, i);

      rt_table_add (table, RT_STYLE_BOLD, rt_json_string (plugin, "name"));
      rt_table_add (table, RT_STYLE_WARNING,
                    rt_json_bool (plugin, "hasCode") ? _ ("has code") : "");
      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (plugin, "description"));
    }
  rt_table_print (table);
}

static gboolean
suggested (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "plugins.suggested", NULL, print_suggested, error);
}

static gboolean
call_on_plugin (RtCli *cli, const char *operation, void (*print) (JsonNode *result), GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, operation, rt_cli_args (cli, "name", NULL, NULL), print, error);
}

static gboolean
show (RtCli *cli, GError **error)
{
  return call_on_plugin (cli, "plugins.show", rt_print_plugin, error);
}

static gboolean
show_log (RtCli *cli, GError **error)
{
  return call_on_plugin (cli, "plugins.log", rt_print_lines, error);
}

static gboolean
parse_with_yes (RtCli *cli, gboolean *yes, GError **error)
{
  return rt_cli_parse_yes (cli, N_ ("Do not ask"), 1, yes, error);
}

static gboolean
allow (RtCli *cli, GError **error)
{
  gboolean yes = FALSE;
  g_autoptr (JsonNode) review = NULL;

  if (!parse_with_yes (cli, &yes, error)
      || (review =
              rt_cli_call (cli, "plugins.review", rt_cli_args (cli, "name", NULL, NULL), error))
             == NULL)
    return FALSE;
  if (!cli->json || !yes)
    {
      rt_print_review (json_node_get_object (review));
      rt_print ("\n");
    }
  return rt_cli_confirm (_ ("Allow this plugin?"), yes, error)
         && rt_cli_show (cli, "plugins.allow",
                         rt_cli_args (cli, "name", "stamp",
                                      rt_json_of_string (
                                          rt_json_string (json_node_get_object (review), "stamp"))),
                         rt_print_plugin_status, error);
}

static gboolean
switch_plugin (RtCli *cli, GError **error)
{
  g_autofree char *project = NULL;
  g_autofree char *skill = NULL;
  const GOptionEntry options[] = { { "project", 0, 0, G_OPTION_ARG_FILENAME, &project,
                                     N_ ("Only for new agents in this project and its worktrees"),
                                     "DIR" },
                                   { "skill", 0, 0, G_OPTION_ARG_FILENAME, &skill,
                                     N_ ("Only this skill, in every project"), "SKILL" },
                                   { NULL } };
  JsonObject *args;

  if (!rt_cli_parse (cli, options, 1, 1, error))
    return FALSE;
  if (project != NULL && skill != NULL)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("A skill is switched for every project: give --skill or --project."));
  args = rt_cli_args (cli, "name", "on",
                      rt_json_of_bool (g_str_equal (cli->command->name, "plugin on")));
  if (project != NULL)
    json_object_set_member (args, "folder", rt_cli_path (project));
  if (skill != NULL)
    json_object_set_member (args, "skill", rt_json_of_string (skill));
  return rt_cli_show (cli, "plugins.switch", args,
                      skill != NULL ? rt_print_skills : rt_print_plugin_status, error);
}

static gboolean
set (RtCli *cli, GError **error)
{
  g_autofree char *value = NULL;
  JsonObject *args;

  if (!rt_cli_parse (cli, NULL, 3, 3, error)
      || (value = rt_cli_read_text (cli->words[2], MAX_VALUE_BYTES, error)) == NULL)
    return FALSE;

  /* The line break that `echo` or a file adds is no part of the value. */
  for (gsize end = strlen (value);
       g_str_equal (cli->words[2], "-") && end > 0 && strchr ("\r\n", value[end - 1]) != NULL;
       end--)
    value[end - 1] = '\0';
  args = rt_cli_args (cli, "name", "key", rt_json_of_string (cli->words[1]));
  json_object_set_string_member (args, "value", value);
  return rt_cli_show (cli, "plugins.set", args, rt_print_plugin_status, error);
}

static void
print_order (JsonNode *plugin)
{
  rt_print ("%s\n", rt_json_string (json_node_get_object (plugin), "order"));
}

static gboolean
move (RtCli *cli, GError **error)
{
  if (!rt_cli_parse (cli, NULL, 2, 2, error))
    return FALSE;
  if (!g_str_equal (cli->words[1], "up") && !g_str_equal (cli->words[1], "down"))
    return rt_fail (error, RT_ERROR_USAGE, _ ("A plugin moves up or down, not “%s”."),
                    cli->words[1]);
  return rt_cli_show (
      cli, "plugins.move",
      rt_cli_args (cli, "name", "up", rt_json_of_bool (g_str_equal (cli->words[1], "up"))),
      print_order, error);
}

static void
print_updates (JsonNode *result)
{
  JsonArray *plugins = json_node_get_array (result);
  guint found = 0;

  for (guint i = 0; i < rt_json_length (plugins); i++)
    if (rt_json_object (rt_json_object_at (plugins, i), "update") != NULL)
      {
        rt_print_plugin_status (json_array_get_element (plugins, i));
        found++;
      }
  if (found == 0)
    rt_print (_ ("No update is available.\n"));
}

static gboolean
check (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 1, error)
         && rt_cli_show (cli, "plugins.check", rt_cli_args (cli, "name", NULL, NULL), print_updates,
                         error);
}

static void
print_updated (JsonNode *result)
{
  JsonObject *plugin = json_node_get_object (result);
  const char *name = rt_json_string (plugin, "name");

  rt_print_plugin_status (result);
  if (rt_json_object (plugin, "update") != NULL)
    rt_print (
        _ ("  Review it with “ratchet plugin allow %s”, or drop it with “ratchet plugin stay %s”.\n"),
        name, name);
}

static gboolean
update (RtCli *cli, GError **error)
{
  g_autoptr (JsonNode) checked = NULL;
  JsonObject *plugin;
  JsonObject *found;

  if (!rt_cli_parse (cli, NULL, 1, 1, error)
      || (checked =
              rt_cli_call (cli, "plugins.check", rt_cli_args (cli, "name", NULL, NULL), error))
             == NULL)
    return FALSE;
  plugin = rt_json_object_at (json_node_get_array (checked), 0);
  found = rt_json_object (plugin, "update");
  if (found == NULL && cli->json)
    rt_print_json (json_array_get_element (json_node_get_array (checked), 0));
  else if (found == NULL)
    rt_print (_ ("%s is already at %s\n"), rt_json_string (plugin, "name"),
              rt_json_string (plugin, "version"));
  else if (!cli->json)
    rt_print_section (_ ("What its update changes"), rt_json_array (found, "changes"));
  return found == NULL
         || rt_cli_show (cli, "plugins.update",
                         rt_cli_args (cli, "name", "version",
                                      rt_json_of_string (rt_json_string (found, "version"))),
                         print_updated, error);
}

static gboolean
stay (RtCli *cli, GError **error)
{
  return call_on_plugin (cli, "plugins.stay", rt_print_plugin_status, error);
}

static gboolean
remove_plugin (RtCli *cli, GError **error)
{
  gboolean yes = FALSE;
  g_autoptr (JsonNode) plugin = NULL;
  g_autofree char *question = NULL;

  if (!parse_with_yes (cli, &yes, error)
      || (plugin = rt_cli_call (cli, "plugins.show", rt_cli_args (cli, "name", NULL, NULL), error))
             == NULL)
    return FALSE;
  question = g_strdup_printf (_ ("Remove %s? Its files and its memory folder are deleted."),
                              cli->words[0]);
  return rt_cli_confirm (question, yes, error)
         && rt_cli_show (cli, "plugins.remove", rt_cli_args (cli, "name", NULL, NULL), NULL, error);
}

static gboolean
validate (RtCli *cli, GError **error)
{
  g_autoptr (JsonNode) result =
      rt_cli_parse (cli, NULL, 0, 1, error)
          ? rt_cli_call (cli, "plugins.validate",
                         rt_json_build ("folder", rt_cli_path (cli->words[0]), NULL), error)
          : NULL;
  JsonObject *plugin = rt_json_node_object (result);
  const char *refusal = rt_json_string (plugin, "refusal");

  if (result == NULL)
    return FALSE;
  if (cli->json)
    rt_print_json (result);
  else
    rt_print_plugin (result);

  /* A valid manifest with nothing to run only cannot be installed yet. */
  if (refusal != NULL && rt_json_string_is (plugin, "format", "none"))
    return rt_fail (error, RT_ERROR_INVALID, "%s", refusal);
  if (refusal != NULL)
    rt_print_error ("%s", refusal);
  return TRUE;
}

const RtCliCommand rt_plugin_commands[] = {
  { "plugin list", "", N_ ("List the installed plugins"), list },
  { "plugin suggested", "", N_ ("List the plugins that ship with ratchet"), suggested },
  { "plugin add", "SOURCE",
    N_ ("Install a folder, file, git link, pack, npm:PACKAGE, NAME@CATALOG or suggested name"),
    add },
  { "plugin show", "NAME", N_ ("Show a plugin"), show },
  { "plugin allow", "NAME", N_ ("Review what a plugin or its update can do, and allow it"), allow },
  { "plugin on", "NAME", N_ ("Switch a plugin on"), switch_plugin },
  { "plugin off", "NAME", N_ ("Switch a plugin off"), switch_plugin },
  { "plugin set", "NAME KEY VALUE", N_ ("Change a setting; - reads it from standard input"), set },
  { "plugin connect", "NAME [SERVER]", N_ ("Sign in to a plugin’s remote server"),
    rt_cli_connect_plugin },
  { "plugin disconnect", "NAME [SERVER]", N_ ("End that sign-in"), rt_cli_disconnect_plugin },
  { "plugin move", "NAME up|down", N_ ("Change the order at launch"), move },
  { "plugin log", "NAME", N_ ("Print a plugin’s log"), show_log },
  { "plugin check", "[NAME]", N_ ("Look for updates"), check },
  { "plugin update", "NAME", N_ ("Update a plugin"), update },
  { "plugin stay", "NAME", N_ ("Drop a downloaded update"), stay },
  { "plugin remove", "NAME", N_ ("Delete a plugin and its memory folder"), remove_plugin },
  { "plugin new", "DIR", N_ ("Start a plugin of your own"), rt_cli_new_plugin },
  { "plugin validate", "[DIR]", N_ ("Check a plugin’s folder, running nothing"), validate },
  { "plugin test", "[DIR]", N_ ("Play events to a plugin, and print what it does"),
    rt_cli_test_plugin },
  { "plugin wrap", "KIND PLAN", NULL, rt_cli_wrap },
  { "asks", "", N_ ("List the questions that plugins wait on"), rt_cli_list_asks },
  { "approve", "ID", N_ ("Approve a plugin’s step"), rt_cli_answer_ask },
  { "reject", "ID", N_ ("Reject a plugin’s step"), rt_cli_answer_ask },
  { NULL },
};
