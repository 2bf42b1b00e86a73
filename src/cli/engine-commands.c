#include "base/error.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

static gboolean
serve (RtCli *cli, GError **error)
{
  g_autofree char *program = rt_libexec_path ("ratchet-engine");

  if (!rt_cli_parse (cli, NULL, 0, 0, error))
    return FALSE;
  execl (program, program, NULL);
  return rt_fail (error, RT_ERROR_SETUP, _ ("Cannot start the engine: %s: %s"), program,
                  g_strerror (errno));
}

static gboolean
quit (RtCli *cli, GError **error)
{
  if (!rt_cli_parse (cli, NULL, 0, 0, error))
    return FALSE;
  cli->client = rt_client_connect ();
  if (cli->client == NULL)
    return TRUE;
  if (!rt_cli_show (cli, "engine.quit", NULL, NULL, error))
    return FALSE;
  rt_client_wait_for_hangup (cli->client);
  return TRUE;
}

static void
print_event_cb (JsonNode *event, gpointer unused)
{
  rt_print_json_line (event);
}

static gboolean
events (RtCli *cli, GError **error)
{
  g_autoptr (JsonNode) result = NULL;

  if (!rt_cli_parse (cli, NULL, 0, 0, error))
    return FALSE;
  result = rt_cli_follow (cli, "engine.events", NULL, print_event_cb, NULL, error);
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CLOSED))
    g_clear_error (error);
  return *error == NULL;
}

static void
print_checks (JsonArray *checks)
{
  RtTable *table = rt_table_new (2);

  rt_table_never_cut (table);
  for (guint i = 0; i < rt_json_length (checks); i++)
    {
      JsonObject *check = rt_json_object_at (checks, i);
      g_autofree char *line =
          g_strjoin (C_ ("between a label and its text", ": "), rt_json_string (check, "name"),
                     rt_json_string (check, "detail"), NULL);

      if (rt_json_string_is (check, "state", "ok"))
        rt_table_add (table, RT_STYLE_GOOD, C_ ("check", "ok"));
      else if (rt_json_string_is (check, "state", "failed"))
        rt_table_add (table, RT_STYLE_BAD, C_ ("check", "failed"));
      else
        rt_table_add (table, RT_STYLE_WARNING, C_ ("check", "warning"));
      rt_table_add (table, RT_STYLE_PLAIN, line);
    }
  rt_table_print (table);
}

static gboolean
doctor (RtCli *cli, GError **error)
{
  g_autoptr (JsonNode) result =
      rt_cli_parse (cli, NULL, 0, 0, error) ? rt_cli_call (cli, "doctor.run", NULL, error) : NULL;
  JsonArray *checks = rt_json_node_array (result);

  if (result == NULL)
    return FALSE;
  for (guint i = 0; i < rt_json_length (checks); i++)
    cli->exit_code |= rt_json_string_is (rt_json_object_at (checks, i), "state", "failed");
  if (cli->json)
    rt_print_json (result);
  else
    print_checks (checks);
  return TRUE;
}

static void
print_value (JsonNode *value)
{
  if (rt_json_node_string (value) != NULL)
    rt_print ("%s\n", rt_json_node_string (value));
}

static gboolean
config_get (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "config.get", rt_cli_args (cli, "key", NULL, NULL), print_value,
                         error);
}

static gboolean
config_set (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 2, 2, error)
         && rt_cli_show (cli, "config.set",
                         rt_json_build ("key", rt_json_of_string (cli->words[0]), "value",
                                        rt_json_of_string (cli->words[1]), NULL),
                         NULL, error);
}

static void
print_settings (JsonNode *result)
{
  JsonArray *settings = json_node_get_array (result);
  RtTable *table = rt_table_new (2);

  for (guint i = 0; i < rt_json_length (settings); i++)
    {
      const char *value = rt_json_string (rt_json_object_at (settings, i), "value");

      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (rt_json_object_at (settings, i), "key"));
      rt_table_add (table, value != NULL ? RT_STYLE_PLAIN : RT_STYLE_DIM,
                    value != NULL ? value : _ ("(not set)"));
    }
  rt_table_print (table);
}

static gboolean
config_list (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "config.list", NULL, print_settings, error);
}

const RtCliCommand rt_engine_commands[] = {
  { "serve", "", N_ ("Run the engine with no window"), serve },
  { "quit", "", N_ ("End the engine; agents work on"), quit },
  { "doctor", "", N_ ("Check Claude Code, git and the desktop"), doctor },
  { "events", "", N_ ("Print events as they happen, as JSON lines"), events },
  { "config list", "", N_ ("List ratchet’s settings"), config_list },
  { "config get", "KEY", N_ ("Print a setting"), config_get },
  { "config set", "KEY VALUE", N_ ("Change a setting; an empty value resets it"), config_set },
  { "complete", "WORD…", NULL, rt_cli_complete },
  { NULL },
};
