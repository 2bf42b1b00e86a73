#include "cli/plugins/wrap.h"

#include "base/error.h"
#include "base/files.h"
#include "cli/output.h"
#include "cli/plugins/local.h"
#include "plugins/model/tree.h"
#include "plugins/model/wrapping.h"
#include "process/environment.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_FILE_BYTES ((gsize) 16 << 20)

static JsonObject *
read_object (const char *path, GError **error)
{
  g_autofree char *text = rt_file_read (path, MAX_FILE_BYTES, NULL, error);

  return text != NULL ? rt_json_parse_object (text, -1, error) : NULL;
}

static char *
find_launch_file (JsonObject *plan, const char *kind)
{
  const char *agent = g_getenv (RT_AGENT_VARIABLE);

  return rt_launch_file_path (agent != NULL ? agent : "", rt_json_string (plan, "plugin"), kind);
}

static JsonObject *
read_secrets (JsonObject *plan)
{
  g_autofree char *path = find_launch_file (plan, RT_LAUNCH_HANDOVER);
  g_autoptr (JsonObject) handover = read_object (path, NULL);
  JsonObject *entry = rt_json_object (handover, rt_json_string (plan, "secrets"));

  return entry != NULL ? json_object_ref (entry) : json_object_new ();
}

gboolean
rt_wrap_add_mark (JsonObject *plan, JsonObject *mark, GError **error)
{
  g_autoptr (JsonObject) taken = mark;
  g_autofree char *path = find_launch_file (plan, RT_LAUNCH_MARKS);
  g_autofree char *line = rt_json_print_object (taken, FALSE);

  return rt_file_append_line (path, line, error) >= 0;
}

JsonArray *
rt_wrap_list_marks (JsonObject *plan)
{
  g_autofree char *path = find_launch_file (plan, RT_LAUNCH_MARKS);
  g_autofree char *text = rt_file_read (path, MAX_FILE_BYTES, NULL, NULL);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  JsonArray *marks = json_array_new ();

  for (guint i = 0; lines[i] != NULL; i++)
    {
      JsonObject *mark = rt_json_parse_object (lines[i], -1, NULL);

      if (mark != NULL)
        json_array_add_object_element (marks, mark);
    }
  return marks;
}

static void
set_variable_cb (JsonObject *variables, const char *name, JsonNode *value, gpointer command)
{
  rt_command_setenv (command, name, rt_json_node_string (value));
}

void
rt_wrap_set_variables (RtCommand *command, JsonObject *variables)
{
  if (variables != NULL)
    json_object_foreach_member (variables, set_variable_cb, command);
}

/* Claude Code's own ${NAME}, which may name the plugin's folders too. */
static void
expand (RtCommand *command)
{
  g_auto (GStrv) environment = rt_environment_dup ();
  GHashTableIter iter;
  const char *name;
  const char *value;

  g_hash_table_iter_init (&iter, command->env);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &value))
    if (g_str_has_suffix (name, "PLUGIN_ROOT") || g_str_has_suffix (name, "PLUGIN_DATA"))
      environment = g_environ_setenv (environment, name, value, TRUE);
  g_hash_table_iter_init (&iter, command->env);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &value))
    g_hash_table_iter_replace (&iter, rt_variables_expand (value, environment));
  for (guint i = 0; i < command->argv->len; i++)
    {
      g_autofree char *word = command->argv->pdata[i];

      command->argv->pdata[i] = rt_variables_expand (word, environment);
    }
}

/* A folder below the memory folder is made if need be. */
static char *
find_cwd (JsonObject *plan, GError **error)
{
  const char *base = rt_json_string (plan, "base");
  const char *cwd = rt_json_string (plan, "cwd");
  g_autofree char *path = NULL;

  if (base == NULL)
    return g_get_current_dir ();
  path = g_build_filename (base, cwd, NULL);
  if (rt_json_string_is (rt_json_object (plan, "env"), "PLUGIN_DATA", base)
      && rt_tree_has (base, ".") && strstr (cwd, "..") == NULL)
    rt_file_make_folder (path, NULL);
  return rt_tree_resolve (base, cwd, error);
}

RtCommand *
rt_wrap_build_command (JsonObject *plan, GError **error)
{
  g_auto (GStrv) argv = rt_json_dup_strv (rt_json_array (plan, "argv"));
  g_autoptr (JsonObject) secrets = read_secrets (plan);
  g_autofree char *cwd = find_cwd (plan, error);
  RtCommand *command;

  if (cwd == NULL)
    return NULL;
  command = rt_command_newv (cwd, (const char *const *) argv);
  rt_wrap_set_variables (command, rt_json_object (plan, "env"));
  if (rt_json_bool (plan, "expands"))
    expand (command);
  rt_wrap_set_variables (command, secrets);
  return command;
}

static gboolean
wrap_server (RtCli *cli, JsonObject *plan, GError **error)
{
  g_autoptr (RtCommand) command = rt_wrap_build_command (plan, error);

  return command != NULL && (cli->exit_code = rt_wrap_run (command, 0, NULL, NULL, error)) >= 0;
}

static void
add_header_cb (JsonObject *from, const char *name, JsonNode *value, gpointer headers)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  json_object_set_member (headers, lower, json_node_copy (value));
}

static gboolean
print_headers (RtCli *cli, JsonObject *plan, GError **error)
{
  g_autoptr (JsonObject) secrets = read_secrets (plan);
  g_autoptr (JsonNode) headers = rt_json_take_object (json_object_new ());

  if (rt_json_object (plan, "headers") != NULL)
    json_object_foreach_member (rt_json_object (plan, "headers"), add_header_cb,
                                json_node_get_object (headers));
  json_object_foreach_member (secrets, add_header_cb, json_node_get_object (headers));
  rt_print_json_line (headers);
  return TRUE;
}

/* Claude Code makes a memory folder of its own for the plugin, which nothing would ever use or
 * delete. One that holds anything stays. */
static void
remove_unused_data_folder (void)
{
  const char *folder = g_getenv ("CLAUDE_PLUGIN_DATA");

  if (folder != NULL && g_str_has_suffix (folder, "-inline"))
    rmdir (folder);
}

gboolean
rt_cli_wrap (RtCli *cli, GError **error)
{
  static const struct
  {
    const char *kind;
    gboolean (*run) (RtCli *cli, JsonObject *plan, GError **error);
  } wrappers[] = { { "hook", rt_wrap_hook },
                   { "guard", rt_wrap_guard },
                   { "server", wrap_server },
                   { "headers", print_headers } };
  g_autoptr (JsonObject) plan = NULL;

  if (!rt_cli_parse (cli, NULL, 2, 2, error) || (plan = read_object (cli->words[1], error)) == NULL)
    return FALSE;
  remove_unused_data_folder ();
  for (guint i = 0; i < G_N_ELEMENTS (wrappers); i++)
    if (g_str_equal (wrappers[i].kind, cli->words[0]) && rt_json_string (plan, "plugin") != NULL)
      {
        if (wrappers[i].run (cli, plan, error))
          return TRUE;

        /* A missing program would end in exit code 2, with which a hook blocks. */
        (*error)->domain = RT_ERROR;
        (*error)->code = RT_ERROR_FAILED;
        return FALSE;
      }
  return rt_fail (error, RT_ERROR_FAILED, _ ("This command is for ratchet’s own use."));
}
