/* A view's hooks and servers. Claude Code is told only to start a wrapper, so it expands nothing in
 * them, and sees no secret of a local one. model/wrapping.h describes the plans. */
#include "base/paths.h"
#include "plugins/extras/handover.h"
#include "plugins/extras/view.h"
#include "plugins/model/wrapping.h"
#include "process/command.h"

/* The wrapper keeps a hook's time limit, and Claude Code's own comes this much later. */
#define GRACE_SECONDS 5

/* The guard may be waiting for the owner. */
#define GUARD_SECONDS (7 * 24 * 3600)

typedef struct
{
  const RtView *view;
  GHashTable *server_variables;
  JsonObject *plans; /* By file. */
  JsonObject *hooks;
  JsonObject *servers;
} Programs;

static JsonNode *
fill_string (const char *text, GHashTable *variables)
{
  return rt_json_take_string (rt_variables_fill (text, variables));
}

/* A new object with the variables filled into its strings. `object` may be NULL. */
static JsonObject *
fill_object (JsonObject *object, GHashTable *variables)
{
  g_autoptr (GList) keys = rt_json_list_keys (object);
  JsonObject *filled = rt_json_copy_deep (object);

  for (GList *key = keys; key != NULL; key = key->next)
    if (rt_json_string (object, key->data) != NULL)
      json_object_set_member (filled, key->data,
                              fill_string (rt_json_string (object, key->data), variables));
  return filled;
}

static JsonArray *
fill_words (JsonArray *words, const char *const *more, GHashTable *variables)
{
  for (guint i = 0; more[i] != NULL; i++)
    json_array_add_element (words, fill_string (more[i], variables));
  return words;
}

/* Takes `plan`, and gives the command of its wrapper. */
static RtCommand *
add_plan (Programs *programs, const char *kind, JsonObject *plan)
{
  g_autofree char *ratchet = rt_command_path ();
  g_autofree char *file = g_strdup_printf ("plans/%u.json", json_object_get_size (programs->plans));
  g_autofree char *path = g_build_filename (programs->view->path, file, NULL);

  json_object_set_string_member (plan, "plugin", programs->view->manifest->name);
  json_object_set_object_member (programs->plans, file, plan);
  return rt_command_new (NULL, ratchet, "plugin", "wrap", kind, path, NULL);
}

/* The same as a line for a shell. */
static JsonNode *
add_plan_line (Programs *programs, const char *kind, JsonObject *plan)
{
  g_autoptr (RtCommand) command = add_plan (programs, kind, plan);
  g_autofree char *words = rt_command_quote ((const char *const *) command->argv->pdata);

  return rt_json_take_string (g_strconcat ("exec ", words, NULL));
}

static void
set_folder_cb (gpointer name, gpointer path, gpointer env)
{
  json_object_set_string_member (env, name, path);
}

/* Takes `argv` and `env`. */
static JsonObject *
plan_program (const RtView *view, const RtExtra *extra, JsonArray *argv, JsonObject *env,
              gboolean expands)
{
  g_autofree char *secrets = rt_handover_name_entry (extra);

  g_hash_table_foreach (view->folders, set_folder_cb, env);
  return rt_json_build ("argv", rt_json_take_array (argv), "env", rt_json_take_object (env),
                        "expands", rt_json_of_bool (expands), "secrets",
                        rt_json_of_string (secrets), NULL);
}

/* Takes `handler`. */
static void
add_handler (Programs *programs, const char *event, const char *matcher, JsonObject *handler)
{
  JsonArray *handlers = json_array_new ();

  json_array_add_object_element (handlers, handler);
  if (!json_object_has_member (programs->hooks, event))
    json_object_set_array_member (programs->hooks, event, json_array_new ());
  json_array_add_object_element (
      rt_json_array (programs->hooks, event),
      rt_json_build ("matcher", matcher != NULL ? rt_json_of_string (matcher) : NULL, "hooks",
                     rt_json_take_array (handlers), NULL));
}

static void
wrap_hook (Programs *programs, const RtExtra *hook, JsonObject *handler)
{
  GHashTable *variables = programs->view->variables;
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (handler, "args"));
  double timeout = rt_json_double (handler, "timeout");
  JsonArray *argv = json_array_new ();
  JsonObject *plan;

  /* With "args", the command is a program; without, it is for a shell. */
  gboolean has_shell = !json_object_has_member (handler, "args");

  if (has_shell)
    fill_words (argv, (const char *[]){ "sh", "-c", NULL }, variables);
  json_array_add_string_element (argv, rt_json_string (handler, "command"));
  plan =
      plan_program (programs->view, hook, fill_words (argv, (const char *const *) args, variables),
                    json_object_new (), !has_shell);
  json_object_set_string_member (plan, "event", hook->name);
  json_object_set_double_member (plan, "timeout", timeout);
  json_object_set_boolean_member (plan, "blocks", hook->blocks_start);
  json_object_set_member (handler, "command", add_plan_line (programs, "hook", plan));
  json_object_remove_member (handler, "args");
  if (timeout > 0)
    json_object_set_int_member (handler, "timeout", (gint64) timeout + GRACE_SECONDS);
}

static void
add_hook (Programs *programs, const RtExtra *hook)
{
  JsonObject *handler = fill_object (hook->json, programs->view->variables);

  if (rt_json_string (handler, "command") != NULL)
    wrap_hook (programs, hook, handler);
  add_handler (programs, hook->name, hook->matcher, handler);
}

static JsonObject *
wrap_local_server (Programs *programs, const RtExtra *server)
{
  const RtView *view = programs->view;
  gboolean is_literal = view->manifest->extras_are_literal;
  const char *program = rt_json_string (server->json, "command");
  const char *cwd = rt_json_string (server->json, "cwd");
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (server->json, "args"));
  g_autofree char *own_program = g_build_filename (view->files, program, NULL);
  g_autoptr (RtCommand) command = NULL;
  JsonArray *argv = json_array_new ();
  JsonObject *plan;

  if (is_literal)
    json_array_add_string_element (argv, g_str_has_prefix (program, "./") ? own_program : program);
  else
    json_array_add_element (argv, fill_string (program, view->variables));
  plan = plan_program (
      view, server, fill_words (argv, (const char *const *) args, programs->server_variables),
      fill_object (rt_json_object (server->json, "env"), programs->server_variables), !is_literal);
  if (cwd != NULL)
    {
      g_autofree char *below = g_strconcat (".", cwd + strcspn (cwd, "/"), NULL);

      json_object_set_string_member (
          plan, "base", g_str_has_prefix (cwd, "${PLUGIN_DATA}") ? view->data : view->files);
      json_object_set_member (plan, "cwd", fill_string (below, programs->server_variables));
    }
  command = add_plan (programs, "server", plan);
  return rt_json_build ("command", rt_json_of_string (command->argv->pdata[0]), "args",
                        rt_json_of_strv ((const char *const *) command->argv->pdata + 1), NULL);
}

static JsonObject *
wrap_remote_server (Programs *programs, const RtExtra *server)
{
  gboolean is_literal = programs->view->manifest->extras_are_literal;
  g_autoptr (GHashTable) none = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *variables = is_literal ? none : programs->view->variables;
  g_autofree char *secrets = rt_handover_name_entry (server);
  JsonObject *json = fill_object (server->json, variables);
  JsonObject *headers = fill_object (rt_json_object (json, "headers"), variables);
  JsonObject *plan = rt_json_build ("secrets", rt_json_of_string (secrets), NULL);

  /* Claude Code expands what it reads itself, and leaves a helper's headers as they are. */
  json_object_remove_member (json, "headers");
  json_object_set_object_member (is_literal ? plan : json, "headers", headers);
  if (is_literal)
    {
      g_autoptr (GString) url = g_string_new (rt_json_string (json, "url"));

      g_string_replace (url, "${", "$%7B", 0);
      json_object_set_string_member (json, "url", url->str);
    }
  json_object_set_member (json, "headersHelper", add_plan_line (programs, "headers", plan));
  return json;
}

static void
add_guarded_command (const RtView *view, const RtExtra *extra, JsonObject *commands)
{
  g_autofree char *name =
      g_strdelimit (g_strconcat (view->manifest->extras_name, ":", extra->name, NULL), "/", ':');
  g_autofree char *folder = g_build_filename (view->path, "skills", extra->name, NULL);
  JsonObject *env = rt_json_build ("CLAUDE_SKILL_DIR", rt_json_of_string (folder), NULL);
  JsonArray *shells = json_array_new ();

  g_hash_table_foreach (view->folders, set_folder_cb, env);
  if (extra->shells != NULL)
    fill_words (shells, (const char *const *) extra->shells, view->variables);
  json_object_set_object_member (
      commands, name,
      rt_json_build (
          "tools",
          extra->tools != NULL ? rt_json_of_strv ((const char *const *) extra->tools) : NULL,
          "shells", rt_json_take_array (shells), "env", rt_json_take_object (env), NULL));
}

/* The guard hears only the events that this plugin gives it work on. */
static void
add_guard (Programs *programs)
{
  const RtView *view = programs->view;
  g_autoptr (JsonObject) commands = json_object_new ();
  g_autoptr (JsonObject) events = json_object_new ();
  g_autoptr (JsonNode) line = NULL;
  g_autoptr (GList) names = NULL;

  for (guint i = 0; i < view->manifest->extras->len; i++)
    {
      const RtExtra *extra = view->manifest->extras->pdata[i];

      if (extra->blocks_start)
        json_object_set_null_member (
            events, g_str_equal (extra->name, "SessionStart") ? "UserPromptSubmit" : "PreToolUse");
      if (extra->tools != NULL)
        {
          json_object_set_null_member (events, "PreToolUse");
          json_object_set_string_member (events, "PostToolUse", "Skill");
        }
      if ((extra->tools != NULL || extra->shells != NULL) && rt_view_has (view, extra))
        {
          json_object_set_null_member (events, "UserPromptExpansion");
          add_guarded_command (view, extra, commands);
        }
    }
  if ((names = rt_json_list_keys (events)) != NULL)
    line = add_plan_line (programs, "guard",
                          rt_json_build ("commands", rt_json_of_object (commands), NULL));
  for (GList *name = names; name != NULL; name = name->next)
    add_handler (programs, name->data, rt_json_string (events, name->data),
                 rt_json_build ("type", rt_json_of_string ("command"), "command",
                                json_node_copy (line), "timeout", rt_json_of_int (GUARD_SECONDS),
                                NULL));
}

static gboolean
write_member (const RtView *view, const char *relative, const char *key, JsonObject *value,
              GError **error)
{
  g_autoptr (JsonObject) object = rt_json_build (key, rt_json_of_object (value), NULL);

  return json_object_get_size (value) == 0 || rt_view_write_object (view, relative, object, error);
}

gboolean
rt_view_write_programs (const RtView *self, GError **error)
{
  g_autoptr (GHashTable) literal = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (JsonObject) plans = json_object_new ();
  g_autoptr (JsonObject) hooks = json_object_new ();
  g_autoptr (JsonObject) servers = json_object_new ();
  g_autoptr (GList) files = NULL;
  Programs programs = { self, self->manifest->extras_are_literal ? literal : self->variables, plans,
                        hooks, servers };

  g_hash_table_insert (literal, "PLUGIN_ROOT", (gpointer) self->files);
  g_hash_table_insert (literal, "PLUGIN_DATA", (gpointer) self->data);
  for (guint i = 0; i < self->manifest->extras->len; i++)
    {
      const RtExtra *extra = self->manifest->extras->pdata[i];

      if (extra->kind == RT_EXTRA_HOOK)
        add_hook (&programs, extra);
      else if (extra->kind == RT_EXTRA_SERVER && rt_view_has (self, extra))
        json_object_set_object_member (servers, extra->name,
                                       rt_json_string (extra->json, "command") != NULL
                                           ? wrap_local_server (&programs, extra)
                                           : wrap_remote_server (&programs, extra));
    }
  add_guard (&programs);
  files = rt_json_list_keys (plans);
  for (GList *file = files; file != NULL; file = file->next)
    if (!rt_view_write_object (self, file->data, rt_json_object (plans, file->data), error))
      return FALSE;
  return write_member (self, "hooks/hooks.json", "hooks", hooks, error)
         && write_member (self, ".mcp.json", "mcpServers", servers, error);
}
