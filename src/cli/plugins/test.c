/* `ratchet plugin test`. The script is played by plugins/code/shim/rehearsal.mjs. */
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "cli/output.h"
#include "cli/plugins/local.h"
#include "plugins/model/tree.h"
#include "process/environment.h"
#include "process/run.h"

#include <glib/gi18n.h>

static void
print_entry (JsonObject *entry)
{
  const char *did = rt_json_string (entry, "did");
  g_auto (GStrv) lines = NULL;

  if (did == NULL)
    {
      rt_print_styled (RT_STYLE_BOLD, "%s\n", rt_json_string (entry, "step"));
      return;
    }
  lines = g_strsplit (rt_json_string (entry, "text") ?: "", "\n", -1);
  rt_print_styled (g_str_equal (did, "failure") ? RT_STYLE_BAD : RT_STYLE_DIM, "  %-9s", did);
  for (guint i = 0; lines[i] != NULL; i++)
    rt_print ("%s%s", i > 0 ? "\n           " : "", lines[i]);
  rt_print ("\n");
}

/* Returns how many failures it printed. */
static guint
print_entries (RtCli *cli, const char *output)
{
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  g_autoptr (JsonNode) all = rt_json_take_array (json_array_new ());
  guint failures = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      JsonObject *entry = rt_json_parse_output (lines[i], -1, NULL);

      if (entry == NULL)
        continue;
      json_array_add_object_element (json_node_get_array (all), entry);
      failures += rt_json_string_is (entry, "did", "failure");
      if (!cli->json)
        print_entry (entry);
    }
  if (cli->json)
    rt_print_json (all);
  return failures;
}

/* Node would name no line of a mistake, and read a file of any size. */
static gboolean
check_script (const char *folder, const char *script, GError **error)
{
  g_autofree char *path = script != NULL ? rt_path_expand (script)
                                         : g_build_filename (folder, "ratchet-test.json", NULL);
  g_autoptr (GError) cause = NULL;
  gsize length = 0;
  g_autofree char *text = rt_file_read (path, RT_TREE_MAX_TEXT, &length, &cause);
  g_autoptr (JsonNode) json = text != NULL ? rt_json_parse (text, (gssize) length, &cause) : NULL;

  if (text == NULL)
    return (script == NULL && g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
           || rt_fail (error, RT_ERROR_USAGE, "%s", cause->message);
  return json != NULL
         || rt_fail (error, RT_ERROR_USAGE, _ ("Cannot read %s: %s"), path, cause->message);
}

static RtOutput *
rehearse (const char *folder, const char *script, GError **error)
{
  g_autofree char *node = rt_environment_find_program ("node");
  g_autofree char *installed = rt_data_path ("code");
  g_autofree char *shims = rt_sandbox_export (installed);
  g_autofree char *program = g_build_filename (shims, "rehearsal.mjs", NULL);
  g_autofree char *script_path = script != NULL ? rt_path_expand (script) : NULL;
  g_autoptr (RtCommand) command =
      rt_command_new (folder, "node", program, folder, script_path, NULL);

  if (node != NULL)
    return rt_run (command, NULL, error);
  rt_fail (error, RT_ERROR_SETUP,
           _ ("Testing a plugin needs Node.js 18 or newer. Install “nodejs”."));
  return NULL;
}

gboolean
rt_cli_test_plugin (RtCli *cli, GError **error)
{
  g_autofree char *script = NULL;
  const GOptionEntry options[] = {
    { "script", 0, 0, G_OPTION_ARG_FILENAME, &script,
      N_ ("The steps to play; by default, the plugin’s ratchet-test.json"), "FILE" },
    { NULL },
  };
  g_autofree char *folder = NULL;
  g_autoptr (JsonNode) plugin = NULL;
  g_autoptr (RtOutput) output = NULL;
  guint failures;

  if (!rt_cli_parse (cli, options, 0, 1, error))
    return FALSE;
  folder = rt_path_expand (cli->words[0] != NULL ? cli->words[0] : ".");
  plugin = rt_cli_call (cli, "plugins.validate",
                        rt_json_build ("folder", rt_json_of_string (folder), NULL), error);
  if (plugin == NULL)
    return FALSE;
  if (!rt_json_string_is (json_node_get_object (plugin), "format", "ratchet"))
    return rt_fail (
        error, RT_ERROR_USAGE,
        _ ("Only a plugin with a ratchet-plugin.json hears events, so only such a one can be tested"));
  output = check_script (folder, script, error) ? rehearse (folder, script, error) : NULL;
  if (output == NULL)
    return FALSE;
  failures = print_entries (cli, output->out);
  if (output->code != 0)
    return rt_fail (error, RT_ERROR_USAGE, "%s", output->err);
  return failures == 0
         || rt_fail (error, RT_ERROR_FAILED,
                     ngettext ("The plugin failed %u time", "The plugin failed %u times", failures),
                     failures);
}
