/* The agents and worktrees of a code plugin. It chooses neither their model nor their permission
 * mode, and works only in projects that ratchet already has. */
#include "api/code/operations.h"

#include "base/error.h"
#include "git/actions.h"
#include "git/start.h"
#include "plugins/code/start-limit.h"
#include "plugins/parts/part.h"
#include "projects/place.h"

#include <glib/gi18n.h>

/* With an agent: its event count at each merge, by the id of the ask that approved it. */
#define MERGES_VALUE "merges"

typedef struct
{
  RtCall *call;
  RtPlugin *plugin;
  RtTask *task;
  char *project;
} Start;

static JsonNode *
describe (RtAgent *agent)
{
  g_autoptr (JsonObject) whole = rt_agent_to_json (agent);
  JsonObject *brief = rt_agent_to_brief_json (agent);

  /* An event's status leaves out what the agent has been sent since. */
  json_object_set_member (brief, "status", json_node_copy (rt_json_member (whole, "status")));
  json_object_set_member (brief, "outcome", rt_json_of_string (rt_json_string (whole, "outcome")));
  return rt_json_take_object (brief);
}

static Start *
begin (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);
  const char *id = plugin != NULL ? rt_call_require_string (call, "repoId", error) : NULL;
  RtProject *project;
  RtTask *task;

  if (id == NULL)
    return NULL;
  project = rt_projects_lookup (rt_plugin_get_services (plugin)->projects, id);
  if (project == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("No project has the id “%s”"), id);
  if (project == NULL || !rt_start_limit_take (plugin, error))
    return NULL;
  task = rt_task_new (rt_project_get_path (project), rt_call_get_string (call, "prompt"));
  task->label = g_strdup (rt_call_get_string (call, "label"));
  task->plugin = g_strdup (rt_plugin_get_name (plugin));
  return g_memdup2 (
      &(Start){ g_object_ref (call), g_object_ref (plugin), task, g_strdup (task->folder) },
      sizeof (Start));
}

/* Takes all three. */
static void
conclude (Start *start, RtAgent *agent, GError *error)
{
  if (agent != NULL)
    rt_plugin_log (start->plugin, _ ("Started the agent “%s”"), rt_agent_get_title (agent));
  else
    rt_start_limit_give_back (start->plugin);
  rt_call_finish (start->call, agent != NULL ? describe (agent) : NULL, error);
  g_clear_object (&agent);
  g_object_unref (start->call);
  g_object_unref (start->plugin);
  rt_task_free (start->task);
  g_free (start->project);
  g_free (start);
}

static void
agent_started_cb (GObject *source, GAsyncResult *result, gpointer start)
{
  GError *error = NULL;
  RtAgent *agent = rt_agents_start_finish (RT_AGENTS (source), result, &error);

  conclude (start, agent, error);
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Start *start = user_data;
  GError *error = NULL;
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, &error);

  if (place != NULL && !g_str_equal (place->project, start->project))
    rt_fail (&error, RT_ERROR_REFUSED, _ ("%s is not a folder of the project at %s"), place->folder,
             start->project);
  if (error != NULL)
    conclude (start, NULL, error);
  else
    rt_agents_start_async (rt_plugin_get_services (start->plugin)->agents, start->task,
                           rt_call_get_cancellable (start->call), agent_started_cb, start);
}

JsonNode *
rt_code_operation_start_agent (RtCall *call, GError **error)
{
  Start *start = begin (call, error);
  const char *cwd = rt_call_get_string (call, "cwd");

  if (start == NULL)
    return NULL;
  g_free (start->task->folder);
  start->task->folder = g_canonicalize_filename (cwd != NULL ? cwd : ".", start->project);
  rt_place_inspect_async (start->task->folder, rt_call_get_cancellable (call), inspected_cb, start);
  return NULL;
}

static void
worktree_started_cb (GObject *source, GAsyncResult *result, gpointer start)
{
  GError *error = NULL;
  RtAgent *agent = rt_worktrees_start_finish (result, &error);

  conclude (start, agent, error);
}

JsonNode *
rt_code_operation_start_worktree (RtCall *call, GError **error)
{
  Start *start = begin (call, error);
  RtWorktreeChoice choice = { rt_call_get_string (call, "branch"),
                              rt_call_get_string (call, "base") };

  if (start != NULL)
    rt_worktrees_start_async (rt_engine_get_worktrees (rt_call_get_engine (call)), start->task,
                              &choice, rt_call_get_cancellable (call), worktree_started_cb, start);
  return NULL;
}

static gboolean
is_callers (RtCall *call, RtAgent *agent)
{
  return agent != NULL
         && g_strcmp0 (rt_agent_get_plugin (agent), rt_call_get_caller (call)->name) == 0;
}

JsonNode *
rt_code_operation_list_started (RtCall *call, GError **error)
{
  g_autoptr (GPtrArray) agents = rt_agents_list (rt_call_get_agents (call), FALSE);
  JsonArray *started = json_array_new ();

  for (guint i = 0; i < agents->len; i++)
    if (is_callers (call, agents->pdata[i]))
      json_array_add_element (started, describe (agents->pdata[i]));
  return rt_json_take_array (started);
}

/* The agent's event count when its work was merged on this approval, or 0. */
static gint64
get_merged_count (RtAgent *agent, JsonObject *ask)
{
  return rt_json_int (rt_json_node_object (rt_agent_get_value (agent, MERGES_VALUE)),
                      rt_json_string (ask, "id"));
}

typedef struct
{
  RtCall *call;
  RtAgent *agent;
  char *ask_id;
} Merge;

static void
note_merge (const Merge *merge)
{
  JsonObject *merges =
      rt_json_copy (rt_json_node_object (rt_agent_get_value (merge->agent, MERGES_VALUE)));

  json_object_set_int_member (merges, merge->ask_id,
                              rt_agent_get_session (merge->agent)->event_count);
  rt_agent_set_value (merge->agent, MERGES_VALUE, rt_json_take_object (merges));
}

static void
merged_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Merge *merge = user_data;
  GError *error = NULL;
  JsonObject *report = rt_worktrees_act_finish (result, &error);

  if (report != NULL)
    note_merge (merge);
  rt_call_finish (merge->call, rt_json_take_object (report), error);
  g_object_unref (merge->call);
  g_object_unref (merge->agent);
  g_free (merge->ask_id);
}

/* The Allow line speaks only of making worktrees, so each merge takes an approval of its own. The
 * same work may be merged again, as a handler that a crash cut short will do. */
static gboolean
check_approval (RtCall *call, JsonObject *ask, RtAgent *agent, GError **error)
{
  gint64 merged;

  if (!rt_ask_is_approved (ask) || !is_callers (call, agent)
      || !rt_json_string_is (ask, "plugin", rt_call_get_caller (call)->name))
    return rt_fail (
        error, RT_ERROR_REFUSED,
        _ ("A merge needs an approved question about an agent that this plugin started"));
  merged = get_merged_count (agent, ask);
  return merged == 0 || merged == rt_agent_get_session (agent)->event_count
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("That approval was used for the agent’s earlier work. Ask again."));
}

JsonNode *
rt_code_operation_merge (RtCall *call, GError **error)
{
  JsonObject *ask =
      rt_call_get_calling_plugin (call, error) != NULL
          ? rt_asks_find (rt_call_get_asks (call), rt_call_get_string (call, "askId"), error)
          : NULL;
  RtAgent *agent = rt_agents_lookup (rt_call_get_agents (call), rt_json_string (ask, "agentId"));
  RtWorktreeRequest request = { RT_WORKTREE_MERGE, .commit = TRUE,
                                .plugin = rt_call_get_caller (call)->name };
  Merge merge;

  if (ask == NULL || !check_approval (call, ask, agent, error))
    return NULL;
  merge =
      (Merge){ g_object_ref (call), g_object_ref (agent), g_strdup (rt_json_string (ask, "id")) };
  rt_worktrees_act_async (rt_engine_get_worktrees (rt_call_get_engine (call)),
                          rt_agent_get_cwd (agent), &request, merged_cb,
                          g_memdup2 (&merge, sizeof merge));
  return NULL;
}
