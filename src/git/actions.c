#include "git/actions.h"

#include "base/error.h"
#include "git/repo/deed.h"
#include "git/turns.h"
#include "git/worktrees-private.h"
#include "process/environment.h"

#include <glib/gi18n.h>

typedef struct
{
  char *path;
  GPtrArray *haunts; /* The folders in which to look for its repo. */
  char *project;
  char *title;
  RtWorktreeRequest request;
  JsonObject *report;
} Action;

static JsonObject *(*const deeds[]) (RtDeed *deed, GError **error) = {
  [RT_WORKTREE_COMMIT] = rt_deed_commit,
  [RT_WORKTREE_MERGE] = rt_deed_merge,
  [RT_WORKTREE_SQUASH] = rt_deed_merge,
  [RT_WORKTREE_UPDATE] = rt_deed_update,
  [RT_WORKTREE_PUSH] = rt_deed_push,
  [RT_WORKTREE_PULL_REQUEST] = rt_deed_push,
  [RT_WORKTREE_HAND_OVER] = rt_deed_describe_conflict,
  [RT_WORKTREE_REMOVE] = rt_deed_remove,
};

static void
action_free (gpointer data)
{
  Action *action = data;

  g_free (action->path);
  g_ptr_array_unref (action->haunts);
  g_free (action->project);
  g_free (action->title);
  g_free ((char *) action->request.message);
  g_free ((char *) action->request.plugin);
  g_clear_pointer (&action->report, json_object_unref);
  g_free (action);
}

static GTask *
new_step (GTask *acting, GAsyncReadyCallback callback)
{
  GTask *step =
      g_task_new (g_task_get_source_object (acting), NULL, callback, g_object_ref (acting));

  g_task_set_task_data (step, g_task_get_task_data (acting), NULL);
  return step;
}

static gboolean
check_agents (RtWorktrees *self, const Action *action, GError **error)
{
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (self, action->path);
  RtWorktreeAction what = action->request.action;
  gboolean may_work =
      what == RT_WORKTREE_COMMIT || what == RT_WORKTREE_HAND_OVER
      || (action->request.force && what != RT_WORKTREE_REMOVE && what != RT_WORKTREE_UPDATE);

  for (guint i = 0; !may_work && i < agents->len; i++)
    {
      RtAgent *agent = agents->pdata[i];
      g_auto (GStrv) background =
          what == RT_WORKTREE_REMOVE ? rt_agent_dup_background (agent) : NULL;

      if (rt_agent_get_status (agent) != RT_STATUS_DONE || !rt_agent_is_settled (agent))
        return rt_fail (error, RT_ERROR_REFUSED,
                        _ ("The agent “%s” (%s) is still working there. Wait for it, or stop it."),
                        rt_agent_get_title (agent), rt_agent_get_id (agent));
      if (background != NULL && background[0] != NULL)
        return rt_fail (error, RT_ERROR_REFUSED,
                        _ ("The agent “%s” (%s) still runs “%s” there. Stop it first."),
                        rt_agent_get_title (agent), rt_agent_get_id (agent), background[0]);
    }
  return TRUE;
}

static void
return_report (GTask *acting, GError *error)
{
  Action *action = g_task_get_task_data (acting);

  rt_task_return_pointer (acting, error == NULL ? json_object_ref (action->report) : NULL,
                          (GDestroyNotify) json_object_unref, error);
}

static void
told_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) acting = user_data;
  Action *action = g_task_get_task_data (acting);
  GError *error = NULL;
  g_autoptr (RtAgent) agent = rt_worktrees_tell_finish (result, &error);

  json_object_remove_member (action->report, "tell");
  if (agent != NULL)
    json_object_set_string_member (action->report, "agentId", rt_agent_get_id (agent));
  return_report (acting, error);
}

static void
stop_cb (gpointer agent, gpointer unused)
{
  rt_agent_stop (agent);
}

static void
acted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) acting = user_data;
  RtWorktrees *self = RT_WORKTREES (source);
  Action *action = g_task_get_task_data (acting);
  GError *error = NULL;
  RtMessage message = { .plugin = action->request.plugin };

  action->report = g_task_propagate_pointer (G_TASK (result), &error);
  message.text = rt_json_string (action->report, "tell");
  rt_worktrees_touch (self, action->project);
  if (error == NULL && action->request.action == RT_WORKTREE_REMOVE)
    {
      g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (self, action->path);

      /* A finished agent may still have an idle process in the folder. */
      g_ptr_array_foreach (agents, stop_cb, NULL);
      rt_worktrees_forget_comments (self, action->path);
    }
  if (message.text != NULL)
    rt_worktrees_tell_async (self, action->path, &message, told_cb, g_steal_pointer (&acting));
  else
    return_report (acting, error);
}

static JsonObject *
act (Action *action, GError **error)
{
  g_autoptr (RtRepo) repo = rt_repo_open (action->project, error);
  RtDeed deed = { repo, repo != NULL ? rt_repo_lookup_path (repo, action->path) : NULL,
                  &action->request, action->title };

  if (deed.checkout != NULL && !deed.checkout->main)
    return deeds[action->request.action](&deed, error);
  if (deed.checkout != NULL)
    rt_fail (error, RT_ERROR_REFUSED, _ ("%s is the main checkout. Name one of its worktrees."),
             action->path);
  else if (repo != NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("The worktree %s has been removed"), action->path);
  return NULL;
}

static void
count_acting (RtWorktrees *self, int change)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->acting += change;
  g_cond_signal (&self->acted);
}

static void
act_thread (GTask *step, gpointer self, gpointer action, GCancellable *cancellable)
{
  GError *error = NULL;
  JsonObject *report;

  count_acting (self, 1);
  report = act (action, &error);
  count_acting (self, -1);
  rt_task_return_pointer (step, report, (GDestroyNotify) json_object_unref, error);
}

/* Both turns are ours, and an agent may have begun while we waited for them. */
static void
begin_writing (GTask *step)
{
  GError *error = NULL;

  if (check_agents (g_task_get_source_object (step), g_task_get_task_data (step), &error))
    rt_environment_run_in_thread (step, act_thread);
  else
    g_task_return_error (step, error);
}

static void
found_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) acting = user_data;
  Action *action = g_task_get_task_data (acting);
  g_autoptr (GTask) step = NULL;

  action->project = g_task_propagate_pointer (G_TASK (result), NULL);
  if (action->project == NULL)
    {
      g_task_return_new_error (acting, RT_ERROR, RT_ERROR_NOT_FOUND,
                               _ ("%s is no worktree of any of your projects"), action->path);
      return;
    }
  step = new_step (acting, acted_cb);
  rt_turn_take (RT_TURN_WRITE, action->project, step, begin_writing);
}

static void
find_thread (GTask *step, gpointer self, gpointer data, GCancellable *cancellable)
{
  Action *action = data;
  char *project = NULL;

  for (guint i = 0; project == NULL && i < action->haunts->len; i++)
    {
      g_autoptr (RtRepo) repo = rt_repo_open (action->haunts->pdata[i], NULL);

      if (repo != NULL && rt_repo_lookup_path (repo, action->path) != NULL)
        project = g_strdup (repo->project);
    }
  g_task_return_pointer (step, project, g_free);
}

static void
begin (GTask *acting)
{
  g_autoptr (GTask) step = new_step (acting, found_cb);

  rt_environment_run_in_thread (step, find_thread);
}

void
rt_worktrees_act_async (RtWorktrees *self, const char *path, const RtWorktreeRequest *request,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) acting = g_task_new (self, NULL, callback, user_data);
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (self, path);
  GListModel *projects = G_LIST_MODEL (self->projects);
  Action *action = g_new0 (Action, 1);
  GError *error = NULL;

  action->path = g_strdup (path);
  action->title =
      agents->len > 0 ? g_strdup (rt_agent_get_title (agents->pdata[agents->len - 1])) : NULL;
  action->request = *request;
  action->request.message = g_strdup (request->message);
  action->request.plugin = g_strdup (request->plugin);

  /* A worktree that has lost its folder is known only to its repo. */
  action->haunts = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (action->haunts, g_strdup (path));
  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);

      g_ptr_array_add (action->haunts, g_strdup (rt_project_get_path (project)));
    }
  g_task_set_task_data (acting, action, action_free);
  if (check_agents (self, action, &error))
    rt_turn_take (RT_TURN_WORKTREE, path, acting, begin);
  else
    g_task_return_error (acting, error);
}

JsonObject *
rt_worktrees_act_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
