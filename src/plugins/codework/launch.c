/* Which CodeWork plugins an agent gets: those added in ratchet, then the owner's entries, then the
 * project's. Only allowed ones get into the plan, so the host never hears of the others. */
#include "base/paths.h"
#include "base/text.h"
#include "plugins/codework/private.h"

#include <glib/gi18n.h>

typedef struct
{
  RtCodework *codework;
  RtAgent *agent;
  RtLaunch *launch;
  GTask *done;
} Step;

static gboolean
applies (Step *step, RtPlugin *plugin)
{
  return plugin->parts != NULL && plugin->manifest->snapshot != NULL
         && !rt_plugin_is_off_in (plugin, rt_agent_get_project_id (step->agent));
}

/* `entry` is NULL for one that was added in ratchet. */
static JsonObject *
plan_load (RtPlugin *plugin, JsonObject *entry)
{
  JsonObject *snapshot = plugin->manifest->snapshot;
  g_autofree char *options = rt_plugin_dup_setting (plugin, "options");
  const char *aliases[] = { entry != NULL ? rt_declared_get_field (entry, "spec") : plugin->name,
                            entry != NULL ? rt_json_string (entry, "target") : plugin->folder,
                            rt_json_string (snapshot, "package"), NULL };

  return rt_json_build (
      "name", rt_json_of_string (plugin->name), "folder", rt_json_of_string (plugin->folder),
      "entry", rt_json_of_string (rt_json_string (snapshot, "entry")), "aliases",
      rt_json_of_strv (aliases), "options", rt_json_of_string (options), "isOwners",
      rt_json_of_bool (entry == NULL || rt_json_bool (entry, "isOwners")), NULL);
}

static void
skip (Step *step, const char *name, const char *why)
{
  g_autofree char *shown = rt_text_summarize (name, 100);
  g_autofree char *line = rt_text_summarize (why, 300);

  rt_launch_skip (step->launch, shown, line);
}

static void
add_module (Step *step, JsonObject *entry, JsonArray *steps)
{
  const char *key = rt_declared_get_field (entry, "key");
  RtPlugin *plugin = rt_declared_find (step->codework, key);
  const char *failure =
      rt_json_string (g_hash_table_lookup (step->codework->failures, key), "error");
  g_autofree char *note = NULL;

  if (plugin == NULL)
    skip (step, rt_json_string (entry, "name"),
          failure != NULL ? failure : _ ("it is still being downloaded"));
  else if (!rt_plugin_is_allowed (plugin))
    skip (step, plugin->name, _ ("it is waiting for Allow"));
  else if (applies (step, plugin))
    {
      json_array_add_object_element (steps, plan_load (plugin, entry));
      if (failure != NULL)
        rt_plugin_log (plugin, _ ("Cannot read its changed code: %s"), failure);
      if (failure == NULL && !rt_plugin_update_waits (plugin))
        return;
      note = g_strdup_printf (_ ("%s has changed, and runs as you allowed it"), plugin->name);
      rt_launch_note (step->launch, plugin->name, note);
    }
}

/* An entry can switch off one of Claude Code's tools with no plugin at all. */
static gboolean
needs_host (JsonArray *steps)
{
  for (guint i = 0; i < rt_json_length (steps); i++)
    {
      JsonObject *configure = rt_json_object (rt_json_object_at (steps, i), "configure");
      const char *id = rt_json_string (configure, "plugin");

      if (configure == NULL
          || (id != NULL && g_str_has_prefix (id, "codework.tool.")
              && !rt_json_bool (configure, "enabled")))
        return TRUE;
    }
  return FALSE;
}

static JsonArray *
plan_steps (Step *step, JsonArray *entries)
{
  g_autoptr (GPtrArray) plugins = rt_plugins_list_in_order (step->codework->plugins);
  JsonArray *steps = json_array_new ();

  for (guint i = 0; i < plugins->len; i++)
    if (applies (step, plugins->pdata[i])
        && rt_declared_get (rt_plugin_get_manifest (plugins->pdata[i])) == NULL)
      json_array_add_object_element (steps, plan_load (plugins->pdata[i], NULL));
  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      JsonObject *entry = rt_json_object_at (entries, i);

      if (rt_json_string (entry, "error") != NULL)
        skip (step, rt_json_string (entry, "name"), rt_json_string (entry, "error"));
      else if (rt_json_object (entry, "configure") != NULL)
        json_array_add_object_element (steps, json_object_ref (entry));
      else
        add_module (step, entry, steps);
    }
  return steps;
}

static JsonObject *
build_plan (Step *step, JsonArray *steps)
{
  RtAgent *agent = step->agent;
  g_autofree char *checkout = rt_codework_find_above (rt_agent_get_cwd (agent), ".git");
  g_autofree char *data = rt_home_path ("plugin-data", ".codework", NULL);
  JsonObject *project =
      rt_json_build ("id", rt_json_of_string (rt_agent_get_project_id (agent)), "name",
                     rt_json_of_string (rt_agent_get_project_name (agent)), "path",
                     rt_json_of_string (rt_agent_get_project_path (agent)), NULL);

  return rt_json_build (
      "steps", rt_json_of_array (steps), "agentId", rt_json_of_string (rt_agent_get_id (agent)),
      "cwd", rt_json_of_string (rt_agent_get_cwd (agent)), "project", rt_json_take_object (project),
      "checkout", rt_json_of_string (checkout), "data", rt_json_of_string (data), "appended",
      rt_json_of_string (rt_launch_find_argument (step->launch, "--append-system-prompt-file")),
      NULL);
}

static void
surveyed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Step *step = user_data;
  g_autoptr (GTask) done = step->done;
  g_autoptr (JsonArray) entries = rt_declared_survey_finish (result);
  gboolean goes_on = !step->codework->plugins->stopped
                     && !g_cancellable_is_cancelled (g_task_get_cancellable (done));
  g_autoptr (JsonArray) steps = goes_on ? plan_steps (step, entries) : NULL;

  if (needs_host (steps))
    rt_codework_host_start (step->codework, step->agent, build_plan (step, steps), step->launch,
                            done);
  else
    g_task_return_boolean (done, TRUE);
}

void
rt_codework_launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data)
{
  Step step = { user_data, agent, launch, g_object_ref (done) };
  GPtrArray *places = g_ptr_array_new_with_free_func (rt_codework_place_free);

  g_hash_table_remove (step.codework->hosts, rt_agent_get_id (agent));
  g_ptr_array_add (places, rt_codework_place_new (NULL, NULL, NULL, NULL));
  g_ptr_array_add (places,
                   rt_codework_place_new (rt_agent_get_cwd (agent), rt_agent_get_project_id (agent),
                                          rt_agent_get_project_path (agent),
                                          rt_agent_get_project_name (agent)));
  rt_declared_survey_async (step.codework, places, TRUE, surveyed_cb,
                            g_memdup2 (&step, sizeof step));
}
