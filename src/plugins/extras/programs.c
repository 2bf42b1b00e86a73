/* The extras that run something: hooks and MCP servers. */
#include "plugins/extras/scan.h"
#include "process/command.h"

#include <glib/gi18n.h>

/* Not here: PermissionRequest, PermissionDenied and the Elicitation events, which exist to answer.
 */
static const char *const hook_events[] = {
  "SessionStart",       "SessionEnd",   "UserPromptSubmit", "PreToolUse",   "PostToolUse",
  "PostToolUseFailure", "Notification", "SubagentStart",    "SubagentStop", "Stop",
  "StopFailure",        "PreCompact",   "PostCompact",      "TaskCreated",  "TaskCompleted",
  "InstructionsLoaded", "CwdChanged",   "FileChanged",      NULL,
};

static JsonObject *
pick (JsonObject *from, const char *const *keys)
{
  JsonObject *picked = json_object_new ();

  for (guint i = 0; keys[i] != NULL; i++)
    if (rt_json_member (from, keys[i]) != NULL)
      json_object_set_member (picked, keys[i], json_node_copy (rt_json_member (from, keys[i])));
  return picked;
}

/* Only a command's answer passes through a wrapper, so only a command may come before a tool. */
static JsonObject *
filter_handler (const char *event, JsonObject *handler)
{
  static const char *const command_keys[] = { "type", "command", "args",          "timeout", "if",
                                              "once", "async",   "statusMessage", NULL };
  static const char *const http_keys[] = { "type", "url",           "headers", "timeout",
                                           "if",   "statusMessage", NULL };
  static const char *const prompt_keys[] = { "type", "prompt",        "model", "timeout",
                                             "if",   "statusMessage", NULL };

  if (rt_json_string_is (handler, "type", "command") && rt_json_string (handler, "command") != NULL)
    return pick (handler, command_keys);
  if (g_str_equal (event, "PreToolUse"))
    return NULL;
  if (rt_json_string_is (handler, "type", "http") && rt_json_string (handler, "url") != NULL)
    return pick (handler, http_keys);
  if (rt_json_string_is (handler, "type", "prompt") && rt_json_string (handler, "prompt") != NULL)
    return pick (handler, prompt_keys);
  return NULL;
}

static void
add_group (RtManifest *manifest, const char *event, JsonObject *group, const char *file)
{
  JsonArray *handlers = rt_json_array (group, "hooks");

  if (handlers == NULL)
    rt_manifest_add_problem (manifest, _ ("%s: an entry of %s is left out: it has no “hooks” list"),
                             file, event);
  for (guint i = 0; i < rt_json_length (handlers); i++)
    {
      const char *type = rt_json_string (rt_json_object_at (handlers, i), "type");
      JsonObject *handler = filter_handler (event, rt_json_object_at (handlers, i));
      RtExtra *extra;

      if (handler == NULL)
        {
          rt_manifest_add_problem (
              manifest,
              _ ("%s: a %s hook of type “%s” is left out: it is incomplete, or could answer for you"),
              file, event, type != NULL ? type : "");
          continue;
        }
      extra = rt_manifest_add_extra (manifest, RT_EXTRA_HOOK, event);
      extra->json = handler;
      extra->matcher = g_strdup (rt_json_string (group, "matcher"));
    }
}

void
rt_extras_add_hooks (RtManifest *manifest, JsonObject *events, const char *file)
{
  g_autoptr (GList) names = events != NULL ? json_object_get_members (events) : NULL;

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonArray *groups = rt_json_array (events, name->data);

      if (!g_strv_contains (hook_events, name->data) || groups == NULL)
        rt_manifest_add_problem (
            manifest,
            _ ("%s: %s hooks are left out: they could answer for you, or ratchet does not know them"),
            file, (char *) name->data);
      else
        for (guint i = 0; i < rt_json_length (groups); i++)
          add_group (manifest, name->data, rt_json_object_at (groups, i), file);
    }
}

void
rt_extras_add_servers (RtManifest *manifest, JsonObject *servers, const char *file)
{
  static const char *const local_keys[] = { "command", "args", "env", NULL };
  static const char *const remote_keys[] = { "type", "url", "headers", "oauth", NULL };
  g_autoptr (GList) names = servers != NULL ? json_object_get_members (servers) : NULL;

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonObject *server = rt_json_object (servers, name->data);
      gboolean is_local = rt_json_string (server, "command") != NULL;

      if (!is_local && rt_json_string (server, "url") == NULL)
        rt_manifest_add_problem (manifest,
                                 _ ("%s: the server %s is left out: it has no command and no url"),
                                 file, (char *) name->data);
      else
        rt_manifest_add_extra (manifest, RT_EXTRA_SERVER, name->data)->json =
            pick (server, is_local ? local_keys : remote_keys);
      if (rt_json_member (server, "headersHelper") != NULL)
        rt_manifest_add_problem (manifest, _ ("%s: the headersHelper of %s is left out"), file,
                                 (char *) name->data);
    }
}

char *
rt_extra_describe (const RtExtra *extra)
{
  const char *program = rt_json_string (extra->json, "command");
  const char *url = rt_json_string (extra->json, "url");
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (extra->json, "args"));
  g_autofree char *quoted = rt_command_quote ((const char *const *) args);
  g_autofree char *command =
      g_strconcat (program != NULL ? program : "", *quoted != '\0' ? " " : "", quoted, NULL);

  if (extra->kind == RT_EXTRA_SERVER)
    return program != NULL
               ? g_strdup_printf (_ ("Starts the MCP server %s: %s"), extra->name, command)
               : g_strdup_printf (_ ("Connects to the MCP server %s: %s"), extra->name, url);
  if (extra->kind != RT_EXTRA_HOOK)
    return NULL;
  if (program != NULL)
    return g_strdup_printf (_ ("Runs a hook on %s: %s"), extra->name, command);
  if (url != NULL)
    return g_strdup_printf (_ ("Calls a web hook on %s: %s"), extra->name, url);
  return g_strdup_printf (_ ("Asks the model on %s: %s"), extra->name,
                          rt_json_string (extra->json, "prompt"));
}
