/* From a task to a stored agent. */
#include "agents/agents-private.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "claude/install.h"
#include "projects/place.h"

#define MAX_LABEL_CHARS 120

static JsonObject *
build_identity (RtAgents *self, const RtTask *task, const RtPlace *place, RtProject *project)
{
  RtSettings *settings = self->host.settings;
  g_autofree char *name = rt_task_dup_name (task);
  g_autofree char *label =
      rt_text_is_blank (task->label) ? NULL : rt_text_summarize (task->label, MAX_LABEL_CHARS);

  return rt_json_build (
      "name", rt_json_of_string (name), "label", rt_json_of_string (label), "plugin",
      rt_json_of_string (task->plugin), "repoId", rt_json_of_string (rt_project_get_id (project)),
      "repo", rt_json_of_string (place->project), "cwd",
      rt_json_of_string (task->cwd != NULL ? task->cwd : place->folder), "branch",
      rt_json_of_string (task->cwd != NULL ? task->branch : place->branch), "model",
      rt_json_of_string (!rt_text_is_blank (task->model)
                             ? task->model
                             : rt_settings_get (settings, "claude.model")),
      "mode",
      rt_json_of_string (task->mode != NULL ? task->mode
                                            : rt_settings_get (settings, "claude.mode")),
      "createdAt", rt_json_of_int (rt_clock_now ()), "values",
      task->values != NULL ? rt_json_take_object (rt_json_copy (task->values)) : NULL, NULL);
}

static RtAgent *
reserve (RtAgents *self, const RtTask *task, const RtPlace *place, GError **error)
{
  g_autofree char *program =
      rt_claude_find (rt_settings_get (self->host.settings, "claude.program"), error);
  RtProject *project = rt_projects_lookup_path (self->host.projects, place->project);
  g_autoptr (JsonObject) identity = NULL;

  if (program == NULL
      || (task->cwd == NULL
          && !rt_project_check_trust (project, place->folder, place->trust, error)))
    return NULL;
  project = rt_projects_ensure (self->host.projects, place->project, error);
  if (project == NULL)
    return NULL;
  identity = build_identity (self, task, place, project);
  return rt_agent_reserve (identity, error);
}

static void
stored_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) start = user_data;
  RtAgents *self = g_task_get_source_object (start);
  const RtTask *task = g_task_get_task_data (start);
  g_autoptr (RtAgent) agent = g_object_steal_data (G_OBJECT (start), "agent");
  GError *error = NULL;
  g_autoptr (GBytes) said = rt_message_store_finish (result, &error);

  if (said == NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &error)
      || !rt_agent_begin_log (agent, task->conversation, said, &error))
    {
      rt_agent_abandon (agent);
      g_task_return_error (start, error);
      return;
    }
  rt_agents_append (self, agent);
  rt_agent_catch_up (agent);
  rt_agent_emit_changed (agent);
  g_task_return_pointer (start, g_steal_pointer (&agent), g_object_unref);
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) start = user_data;
  RtAgents *self = g_task_get_source_object (start);
  const RtTask *task = g_task_get_task_data (start);
  RtMessage message = rt_task_get_message (task);
  GError *error = NULL;
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, &error);
  g_autofree char *folder = NULL;
  RtAgent *agent = NULL;

  if (place != NULL && !g_cancellable_set_error_if_cancelled (self->cancellable, &error))
    agent = reserve (self, task, place, &error);
  if (agent == NULL)
    {
      g_task_return_error (start, error);
      return;
    }
  if (task->cwd == NULL)
    {
      agent->first_scan = g_ptr_array_ref (place->trust);
      agent->first_scan_time = g_get_monotonic_time ();
    }
  folder = rt_agent_dup_path (agent, NULL);
  g_object_set_data_full (G_OBJECT (start), "agent", agent, g_object_unref);
  rt_message_store_async (&message, folder, stored_cb, g_steal_pointer (&start));
}

void
rt_agents_start_async (RtAgents *self, const RtTask *task, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) start = g_task_new (self, cancellable, callback, user_data);
  GError *error = NULL;

  if (!rt_task_check (task, &error))
    {
      g_task_return_error (start, error);
      return;
    }
  g_task_set_task_data (start, rt_task_copy (task), (GDestroyNotify) rt_task_free);
  rt_place_inspect_async (task->folder, cancellable, inspected_cb, g_steal_pointer (&start));
}

RtAgent *
rt_agents_start_finish (RtAgents *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
