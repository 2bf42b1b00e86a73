#include "plugins/extras/programs.h"

#include <glib/gi18n.h>

/* In seconds. The first two are Ghast's, and the last is Claude Code's. */
#define GHAST_TIMEOUT 10
#define GHAST_MAX_TIMEOUT 30
#define CONTEXT_TIMEOUT 30
#define MAX_TIMEOUT 600

/* Each hook of a group gets a copy of it. */
#define MAX_MATCHER_BYTES 16384

/* An agent does nothing until these have answered. */
static const char *const context_events[] = { "SessionStart", "UserPromptSubmit", "SubagentStart",
                                              NULL };

/* Not here: PermissionRequest, PermissionDenied and the Elicitation events, which exist to answer.
 */
static const char *const other_events[] = {
  "SessionEnd",    "UserPromptExpansion", "PreToolUse",   "PostToolUse",   "PostToolUseFailure",
  "PostToolBatch", "Notification",        "SubagentStop", "Stop",          "StopFailure",
  "PreCompact",    "PostCompact",         "TaskCreated",  "TaskCompleted", "InstructionsLoaded",
  "CwdChanged",    "FileChanged",         "ConfigChange", "TeammateIdle",  NULL,
};

/* Only a command's answer passes through a wrapper, so only a command may come before a tool. */
static JsonObject *
filter_handler (const char *event, JsonObject *handler, const RtExtrasRules *rules)
{
  static const char *const command_keys[] = { "type",  "command",     "args",          "if", "once",
                                              "async", "asyncRewake", "statusMessage", NULL };
  static const char *const http_keys[] = { "type", "url", "headers", "if", "statusMessage", NULL };
  static const char *const prompt_keys[] = {
    "type", "prompt", "model", "if", "statusMessage", NULL
  };

  if (rt_json_string_is (handler, "type", "command") && rt_json_string (handler, "command") != NULL)
    return rt_json_pick (handler, command_keys);
  if (g_str_equal (event, "PreToolUse") || rules->is_ghast)
    return NULL;
  if (rt_json_string_is (handler, "type", "http") && rt_json_string (handler, "url") != NULL)
    return rt_json_pick (handler, http_keys);
  if (rt_json_string_is (handler, "type", "prompt") && rt_json_string (handler, "prompt") != NULL)
    return rt_json_pick (handler, prompt_keys);
  return NULL;
}

static double
choose_timeout (const char *event, double asked, const RtExtrasRules *rules)
{
  if (rules->is_ghast)
    return asked > 0 ? MIN (asked, GHAST_MAX_TIMEOUT) : GHAST_TIMEOUT;
  if (asked > 0)
    return MIN (asked, MAX_TIMEOUT);
  return g_strv_contains (context_events, event) ? CONTEXT_TIMEOUT : 0;
}

/* A shell would read a setting as code, and every user of the PC can read arguments. */
static gboolean
exposes_setting (const RtManifest *manifest, JsonObject *handler)
{
  g_autoptr (JsonNode) all = rt_json_of_object (handler);
  g_autoptr (GPtrArray) in_command =
      rt_extras_list_settings (manifest, rt_json_member (handler, "command"));

  return rt_extras_use_secret (manifest, all)
         || (in_command->len > 0 && rt_json_member (handler, "args") == NULL);
}

static void
add_handler (RtManifest *manifest, const char *event, JsonObject *group, JsonObject *declared,
             const char *file, const RtExtrasRules *rules)
{
  const char *type = rt_json_string (declared, "type");
  g_autoptr (JsonObject) handler = filter_handler (event, declared, rules);
  double timeout = choose_timeout (event, rt_json_double (declared, "timeout"), rules);
  RtExtra *extra = NULL;

  if (handler == NULL)
    rt_manifest_add_problem (
        manifest,
        _ ("%s: a %s hook of type “%s” is left out: it is incomplete, or could answer for you"),
        file, event, type != NULL ? type : "");
  else if (exposes_setting (manifest, handler))
    rt_manifest_add_problem (manifest,
                             _ ("%s: a %s hook is left out: it puts a setting in its command. It "
                                "can read CLAUDE_PLUGIN_OPTION_KEY instead."),
                             file, event);
  else
    extra = rt_extras_add_program (manifest, RT_EXTRA_HOOK, event, json_object_ref (handler), file);
  if (extra == NULL)
    return;
  if (timeout > 0)
    json_object_set_double_member (handler, "timeout", timeout);
  extra->matcher = g_strdup (rt_json_string (group, "matcher"));
  extra->blocks_start = rules->is_ghast && !g_str_equal (event, "UserPromptSubmit");
}

void
rt_extras_add_hooks (RtManifest *manifest, JsonObject *events, const char *file,
                     const RtExtrasRules *rules)
{
  g_autoptr (GList) names = rt_json_list_keys (events);

  for (GList *name = names; name != NULL; name = name->next)
    {
      const char *event = name->data;
      JsonArray *groups = rt_json_array (events, event);

      if (groups == NULL
          || !(g_strv_contains (context_events, event)
               || (!rules->is_ghast && g_strv_contains (other_events, event))))
        {
          rt_manifest_add_problem (
              manifest,
              rules->is_ghast
                  ? _ (
                      "%s: %s hooks are left out: this format has lists of SessionStart, UserPromptSubmit and SubagentStart hooks")
                  : _ (
                      "%s: %s hooks are left out: they could answer for you, or ratchet does not know them"),
              file, event);
          continue;
        }
      for (guint i = 0; i < rt_json_length (groups); i++)
        {
          JsonObject *group = rt_json_object_at (groups, i);
          JsonArray *handlers = rt_json_array (group, "hooks");
          gboolean fits = strlen (rt_json_string (group, "matcher") ?: "") <= MAX_MATCHER_BYTES;

          if (handlers == NULL)
            rt_manifest_add_problem (manifest,
                                     _ ("%s: an entry of %s is left out: it has no “hooks” list"),
                                     file, event);
          else if (!fits)
            rt_manifest_add_problem (
                manifest, _ ("%s: an entry of %s is left out: its “matcher” is longer than 16 KiB"),
                file, event);
          for (guint j = 0; fits && j < rt_json_length (handlers); j++)
            add_handler (manifest, event, group, rt_json_object_at (handlers, j), file, rules);
        }
    }
}
