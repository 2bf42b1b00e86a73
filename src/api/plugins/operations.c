#include "api/plugins/operations.h"

#include "api/operations.h"
#include "api/plugins/ask-to-run.h"
#include "api/project-operations.h"
#include "base/error.h"

#include <glib/gi18n.h>

typedef struct
{
  RtCall *call;
  RtPluginOperation operation;
  gboolean needs_name;
} Pending;

static RtPlugin *
find_plugin (RtCall *call, GError **error)
{
  const char *name = rt_call_require_string (call, "name", error);

  return name != NULL ? rt_plugins_find (rt_call_get_plugins (call), name, error) : NULL;
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autoptr (RtCall) call = pending->call;
  GError *error = NULL;
  RtPlugin *plugin = pending->needs_name ? find_plugin (call, &error) : NULL;
  JsonNode *value = error == NULL ? pending->operation (call, plugin, &error) : NULL;

  rt_call_finish (call, value, error);
}

/* Runs `operation` on what is on disk now, and with `needs_name` on the plugin in "name". */
static JsonNode *
when_fresh (RtCall *call, RtPluginOperation operation, gboolean needs_name)
{
  Pending pending = { g_object_ref (call), operation, needs_name };

  rt_plugins_refresh_async (rt_call_get_plugins (call), refreshed_cb,
                            g_memdup2 (&pending, sizeof pending));
  return NULL;
}

JsonNode *
rt_call_with_plugin (RtCall *call, RtPluginOperation operation)
{
  return when_fresh (call, operation, TRUE);
}

/* Defines the row's function for NAME_plugin(). */
#define ON_PLUGIN(name)                                                                            \
  static JsonNode *name##_row (RtCall *call, GError **error)                                       \
  {                                                                                                \
    return rt_call_with_plugin (call, name##_plugin);                                              \
  }

static JsonNode *
describe_if (gboolean succeeded, RtPlugin *plugin)
{
  JsonObject *json;
  g_autofree char *order = NULL;
  g_auto (GStrv) activity = NULL;

  if (!succeeded)
    return NULL;
  json = rt_plugin_to_json (plugin);
  order = rt_plugin_dup_order_line (plugin);
  activity = rt_plugin_dup_log (plugin, RT_PLUGIN_ACTIVITY_LINES);
  json_object_set_member (json, "order", rt_json_of_string (order));
  json_object_set_member (json, "activity", rt_json_of_strv ((const char *const *) activity));
  return rt_json_take_object (json);
}

/* All plugins, or the `only` one. */
static JsonNode *
list_all (RtCall *call, RtPlugin *only, GError **error)
{
  GListModel *plugins = G_LIST_MODEL (rt_call_get_plugins (call));
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (plugins); i++)
    {
      g_autoptr (RtPlugin) plugin = g_list_model_get_item (plugins, i);

      if (only == NULL || plugin == only)
        json_array_add_object_element (all, rt_plugin_to_json (plugin));
    }
  return rt_json_take_array (all);
}

static JsonNode *
list (RtCall *call, GError **error)
{
  return when_fresh (call, list_all, FALSE);
}

static JsonNode *
list_suggested (RtCall *call, RtPlugin *none, GError **error)
{
  g_autoptr (GPtrArray) manifests = rt_plugins_list_suggested (rt_call_get_plugins (call));
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < manifests->len; i++)
    json_array_add_object_element (all, rt_manifest_to_json (manifests->pdata[i]));
  return rt_json_take_array (all);
}

static JsonNode *
suggested (RtCall *call, GError **error)
{
  return when_fresh (call, list_suggested, FALSE);
}

static JsonArray *
list_running_agents (RtEngine *engine, RtPlugin *plugin)
{
  GListModel *agents = G_LIST_MODEL (rt_engine_get_agents (engine));
  JsonArray *running = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (agents); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (agents, i);

      if (g_strcmp0 (rt_agent_get_plugin (agent), rt_plugin_get_name (plugin)) == 0
          && rt_agent_get_status (agent) != RT_STATUS_DONE)
        json_array_add_object_element (running, rt_agent_to_json (agent));
    }
  return running;
}

static JsonArray *
list_projects_off (RtEngine *engine, RtPlugin *plugin)
{
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (engine));
  JsonArray *paths = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);

      if (rt_plugin_is_off_in (plugin, rt_project_get_id (project)))
        json_array_add_string_element (paths, rt_project_get_path (project));
    }
  return paths;
}

static JsonNode *
show_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  RtEngine *engine = rt_call_get_engine (call);
  JsonNode *node = describe_if (TRUE, plugin);
  JsonObject *json = json_node_get_object (node);

  json_object_set_member (json, "allowedLine",
                          rt_json_take_string (rt_plugin_dup_allowed_line (plugin)));
  if (rt_call_get_caller (call)->kind & RT_CALLERS_OWNING)
    json_object_set_array_member (
        json, "asks", rt_asks_list (rt_engine_get_asks (engine), rt_plugin_get_name (plugin)));
  json_object_set_array_member (json, "running", list_running_agents (engine, plugin));
  json_object_set_array_member (json, "projectsOff", list_projects_off (engine, plugin));
  return node;
}

static JsonNode *
log_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  g_auto (GStrv) lines = rt_plugin_dup_log (plugin, RT_PLUGIN_LOG_LINES);

  return rt_json_of_strv ((const char *const *) lines);
}

static JsonNode *
review_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  g_autoptr (RtReview) review = rt_plugin_review (plugin, error);
  g_autofree char *origin = rt_plugin_dup_origin (plugin);

  if (review == NULL)
    return NULL;
  return rt_json_take_object (rt_json_build (
      "name", rt_json_of_string (rt_plugin_get_name (plugin)), "version",
      rt_json_of_string (review->version), "origin", rt_json_of_string (origin), "hasCode",
      rt_json_of_bool (review->has_code), "isUpdate", rt_json_of_bool (review->is_update),
      "allowLines", rt_json_of_strv ((const char *const *) review->lines), "stamp",
      rt_json_of_string (review->stamp), NULL));
}

static void
allowed_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonNode *value =
      describe_if (rt_plugin_allow_finish (RT_PLUGIN (plugin), result, &error), RT_PLUGIN (plugin));

  rt_call_finish (call, value, error);
}

static JsonNode *
allow_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  const char *stamp = rt_call_require_string (call, "stamp", error);

  if (stamp != NULL)
    rt_plugin_allow_async (plugin, stamp, allowed_cb, g_object_ref (call));
  return NULL;
}

static gboolean
get_flag (RtCall *call, const char *key)
{
  return rt_json_bool (rt_call_get_args (call), key);
}

static JsonNode *
switch_in_place (RtCall *call, const RtPlace *place, GError **error)
{
  RtPlugin *plugin = find_plugin (call, error);
  RtProject *project = plugin != NULL
                           ? rt_projects_ensure (rt_engine_get_projects (rt_call_get_engine (call)),
                                                 place->project, error)
                           : NULL;

  return describe_if (project != NULL
                          && rt_plugin_set_off_in (plugin, rt_project_get_id (project),
                                                   !get_flag (call, "on"), error),
                      plugin);
}

/* Everywhere; one "skill"; or in one project, by its "repoId" or a "folder" in it. */
static JsonNode *
switch_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  const char *project_id = rt_call_get_string (call, "repoId");
  const char *skill = rt_call_get_string (call, "skill");

  if (skill != NULL)
    return describe_if (rt_plugin_set_skill_on (plugin, skill, get_flag (call, "on"), error),
                        plugin);
  if (project_id != NULL)
    return describe_if (rt_plugin_set_off_in (plugin, project_id, !get_flag (call, "on"), error),
                        plugin);
  if (rt_call_get_string (call, "folder") != NULL
      && rt_call_get_caller (call)->kind != RT_CALLER_OWNER)
    return describe_if (rt_fail (error, RT_ERROR_REFUSED, _ ("Name the project by its repoId")),
                        plugin);
  if (rt_call_get_string (call, "folder") != NULL)
    return rt_call_with_place (call, switch_in_place, error);
  return describe_if (rt_plugin_set_on (plugin, get_flag (call, "on"), error), plugin);
}

static void
set_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonNode *value = describe_if (rt_plugin_set_setting_finish (RT_PLUGIN (plugin), result, &error),
                                 RT_PLUGIN (plugin));

  rt_call_finish (call, value, error);
}

static JsonNode *
set_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  const char *key = rt_call_require_string (call, "key", error);
  const char *value = rt_call_get_string (call, "value");

  if (key != NULL)
    rt_plugin_set_setting_async (plugin, key, value != NULL ? value : "", set_cb,
                                 g_object_ref (call));
  return NULL;
}

static JsonNode *
move_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  return describe_if (rt_plugin_move (plugin, get_flag (call, "up"), error), plugin);
}

static JsonNode *
update_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  const char *version = rt_call_get_string (call, "version");
  const char *found = rt_plugin_get_update_version (plugin);

  if (version != NULL && found != NULL && !g_str_equal (version, found))
    return describe_if (
        rt_fail (error, RT_ERROR_REFUSED, _ ("The update is now %s. Look at it again."), found),
        plugin);
  return describe_if (rt_plugin_update (plugin, error), plugin);
}

static JsonNode *
stay_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  return describe_if (rt_plugin_stay (plugin, error), plugin);
}

static JsonNode *
return_done (RtCall *call, RtPlugin *none, GError **error)
{
  return rt_call_done (TRUE);
}

/* It answers after the next scan, which deletes the files. */
static JsonNode *
remove_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  return rt_plugins_remove (rt_call_get_plugins (call), plugin, error)
             ? when_fresh (call, return_done, FALSE)
             : NULL;
}

ON_PLUGIN (show)
ON_PLUGIN (log)
ON_PLUGIN (review)
ON_PLUGIN (allow)
ON_PLUGIN (switch)
ON_PLUGIN (set)
ON_PLUGIN (move)
ON_PLUGIN (update)
ON_PLUGIN (stay)
ON_PLUGIN (remove)

static void
checked_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  if (!rt_plugins_check_finish (RT_PLUGINS (plugins), result, &error))
    rt_call_return_error (call, error);
  else
    when_fresh (call, list_all, rt_call_get_string (call, "name") != NULL);
}

static JsonNode *
start_check (RtCall *call, RtPlugin *plugin, GError **error)
{
  rt_plugins_check_async (rt_call_get_plugins (call), plugin, rt_call_get_cancellable (call),
                          checked_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
check (RtCall *call, GError **error)
{
  return when_fresh (call, start_check, rt_call_get_string (call, "name") != NULL);
}

const RtOperation rt_plugin_operations[] = {
  { "plugins.list", list, RT_CALLERS_READING },
  { "plugins.suggested", suggested, RT_CALLERS_READING },
  { "plugins.show", show_row, RT_CALLERS_READING },
  { "plugins.log", log_row, RT_CALLERS_READING },
  { "plugins.review", review_row, RT_CALLERS_READING },
  { "plugins.askToRun", rt_call_ask_to_run, RT_CALLER_PROGRAM },
  { "plugins.allow", allow_row, RT_CALLERS_OWNING },
  { "plugins.switch", switch_row, RT_CALLERS_OWNING },
  { "plugins.set", set_row, RT_CALLERS_OWNING },
  { "plugins.move", move_row, RT_CALLERS_OWNING },
  { "plugins.check", check, RT_CALLERS_OWNING },
  { "plugins.update", update_row, RT_CALLERS_OWNING },
  { "plugins.stay", stay_row, RT_CALLERS_OWNING },
  { "plugins.remove", remove_row, RT_CALLER_OWNER },
  { NULL },
};
