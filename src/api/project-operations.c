#include "api/project-operations.h"

#include "api/operations.h"
#include "base/error.h"
#include "base/text.h"
#include "claude/trust.h"
#include "settings/keys.h"

#include <glib/gi18n.h>

typedef struct
{
  RtCall *call;
  RtPlaceOperation operation;
} Pending;

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autoptr (RtCall) call = pending->call;
  GError *error = NULL;
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, &error);
  JsonNode *value = place != NULL ? pending->operation (call, place, &error) : NULL;

  rt_call_finish (call, value, error);
}

JsonNode *
rt_call_with_place (RtCall *call, RtPlaceOperation operation, GError **error)
{
  const char *folder = rt_call_require_string (call, "folder", error);
  Pending pending = { call, operation };

  if (folder == NULL)
    return NULL;
  g_object_ref (call);
  rt_place_inspect_async (folder, rt_call_get_cancellable (call), inspected_cb,
                          g_memdup2 (&pending, sizeof pending));
  return NULL;
}

static RtProjects *
get_projects (RtCall *call)
{
  return rt_engine_get_projects (rt_call_get_engine (call));
}

static JsonNode *
list_items (GPtrArray *items)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const RtTrustItem *item = items->pdata[i];

      json_array_add_object_element (list,
                                     rt_json_build ("text", rt_json_of_string (item->text), "file",
                                                    rt_json_of_string (item->file), NULL));
    }
  return rt_json_take_array (list);
}

static JsonNode *
list (RtCall *call, GError **error)
{
  GListModel *projects = G_LIST_MODEL (get_projects (call));
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);
      JsonObject *json = rt_project_to_json (project);

      json_object_set_boolean_member (json, "notify", rt_notices_are_on_for (project));
      json_array_add_object_element (all, json);
    }
  return rt_json_take_array (all);
}

static JsonNode *
add_at (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = rt_projects_ensure (get_projects (call), place->project, error);
  g_autoptr (GPtrArray) untrusted = rt_project_find_untrusted (project, place->trust);
  JsonObject *json;

  if (project == NULL)
    return NULL;
  json = rt_project_to_json (project);
  json_object_set_member (json, "untrusted", list_items (untrusted));
  return rt_json_take_object (json);
}

static JsonNode *
trust_at (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = rt_projects_ensure (get_projects (call), place->project, error);

  return project != NULL && rt_projects_trust (get_projects (call), project, place->trust, error)
             ? list_items (place->trust)
             : NULL;
}

static RtProject *
require_project (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = rt_projects_lookup_path (get_projects (call), place->project);

  if (project == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("%s is not one of your projects. “ratchet repo list” shows them."), place->project);
  return project;
}

static JsonNode *
remove_at (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = require_project (call, place, error);

  return rt_call_done (project != NULL && rt_projects_remove (get_projects (call), project, error));
}

static JsonNode *
set_setup_at (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = rt_projects_ensure (get_projects (call), place->project, error);
  const char *command = rt_call_get_string (call, "command");

  return rt_call_done (project != NULL
                       && rt_projects_set_value (
                           get_projects (call), project, "setup",
                           rt_text_is_blank (command) ? NULL : rt_json_of_string (command), error));
}

static JsonNode *
set_notify_at (RtCall *call, const RtPlace *place, GError **error)
{
  const char *value = rt_call_require_string (call, "value", error);
  RtProject *project = value != NULL && rt_setting_check_switch (value, error)
                           ? rt_projects_ensure (get_projects (call), place->project, error)
                           : NULL;

  return rt_call_done (
      project != NULL
      && rt_notices_switch_for (get_projects (call), project, g_str_equal (value, "on"), error));
}

static JsonNode *
rules_at (RtCall *call, const RtPlace *place, GError **error)
{
  RtProject *project = rt_projects_lookup_path (get_projects (call), place->project);
  g_auto (GStrv) rules = project != NULL ? rt_project_dup_rules (project) : NULL;

  return rt_json_of_strv ((const char *const *) rules);
}

static JsonNode *
drop_rule_at (RtCall *call, const RtPlace *place, GError **error)
{
  const char *rule = rt_call_require_string (call, "rule", error);
  RtProject *project = rule != NULL ? require_project (call, place, error) : NULL;

  return rt_call_done (project != NULL
                       && rt_projects_drop_rule (get_projects (call), project, rule, error));
}

static JsonNode *
add (RtCall *call, GError **error)
{
  return rt_call_with_place (call, add_at, error);
}

static JsonNode *
trust (RtCall *call, GError **error)
{
  return rt_call_with_place (call, trust_at, error);
}

static JsonNode *
set_setup (RtCall *call, GError **error)
{
  return rt_call_with_place (call, set_setup_at, error);
}

static JsonNode *
set_notify (RtCall *call, GError **error)
{
  return rt_call_with_place (call, set_notify_at, error);
}

static JsonNode *
rules (RtCall *call, GError **error)
{
  return rt_call_with_place (call, rules_at, error);
}

static JsonNode *
drop_rule (RtCall *call, GError **error)
{
  return rt_call_with_place (call, drop_rule_at, error);
}

static JsonNode *
remove_project (RtCall *call, GError **error)
{
  const char *folder = rt_call_get_string (call, "folder");

  /* By its stored path first, since its folder may be gone. */
  RtProject *project =
      folder != NULL ? rt_projects_lookup_path (get_projects (call), folder) : NULL;

  if (project != NULL)
    return rt_call_done (rt_projects_remove (get_projects (call), project, error));
  return rt_call_with_place (call, remove_at, error);
}

const RtOperation rt_project_operations[] = {
  { "projects.list", list, RT_CALLERS_READING },
  { "projects.rules", rules, RT_CALLERS_READING },
  { "projects.add", add, RT_CALLER_OWNER },
  { "projects.trust", trust, RT_CALLER_OWNER },
  { "projects.remove", remove_project, RT_CALLER_OWNER },
  { "projects.setSetup", set_setup, RT_CALLER_OWNER },
  { "projects.setNotify", set_notify, RT_CALLER_OWNER },
  { "projects.dropRule", drop_rule, RT_CALLER_OWNER },
  { NULL },
};
