#include "git/start.h"

#include "base/error.h"
#include "git/repo/base.h"
#include "git/repo/plan.h"
#include "git/turns.h"
#include "git/worktrees-private.h"
#include "process/environment.h"
#include "projects/place.h"

typedef struct
{
  RtTask *task;
  char *branch;
  char *base;
} Start;

static void
start_free (gpointer data)
{
  Start *start = data;

  rt_task_free (start->task);
  g_free (start->branch);
  g_free (start->base);
  g_free (start);
}

static void
plan_thread (GTask *planning, gpointer source, gpointer data, GCancellable *cancellable)
{
  Start *start = data;
  RtTask *task = start->task;
  RtWorktreeChoice choice = { start->branch, start->base };
  g_autofree char *title = task->label != NULL ? g_strdup (task->label) : rt_task_dup_name (task);
  GError *error = NULL;
  g_autoptr (RtRepo) repo = rt_repo_open (task->folder, &error);

  if (repo != NULL)
    task->cwd = rt_plan_worktree (repo, &choice, title, task->plugin, &task->branch, &error);
  rt_task_return_pointer (planning, task->cwd, NULL, error);
}

static void
planned_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) starting = user_data;
  RtWorktrees *self = g_task_get_source_object (starting);
  RtTask *task = ((Start *) g_task_get_task_data (starting))->task;
  JsonObject *given = task->values;
  GError *error = NULL;

  if (g_task_propagate_pointer (G_TASK (result), &error) == NULL)
    {
      g_task_return_error (starting, error);
      return;
    }
  task->values = given != NULL ? rt_json_copy (given) : json_object_new ();
  g_clear_pointer (&given, json_object_unref);
  json_object_set_boolean_member (task->values, RT_WORKTREE_VALUE, TRUE);
  rt_worktrees_start_agent (self, task, starting);
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) starting = user_data;
  RtWorktrees *self = g_task_get_source_object (starting);
  GError *error = NULL;
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, &error);
  g_autoptr (GTask) planning = NULL;

  if (place == NULL
      || !rt_project_check_trust (rt_projects_lookup_path (self->projects, place->project),
                                  place->folder, place->trust, &error))
    {
      g_task_return_error (starting, error);
      return;
    }
  planning =
      g_task_new (NULL, g_task_get_cancellable (starting), planned_cb, g_object_ref (starting));
  g_task_set_task_data (planning, g_task_get_task_data (starting), NULL);
  rt_turn_run_in_thread (RT_TURN_PLAN, place->project, planning, plan_thread);
}

void
rt_worktrees_start_async (RtWorktrees *self, const RtTask *task, const RtWorktreeChoice *choice,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GTask) starting = g_task_new (self, cancellable, callback, user_data);
  GError *error = NULL;
  Start *start;

  if (!rt_task_check (task, &error))
    {
      g_task_return_error (starting, error);
      return;
    }
  start = g_new0 (Start, 1);
  start->task = rt_task_copy (task);
  g_clear_pointer (&start->task->cwd, g_free);
  g_clear_pointer (&start->task->branch, g_free);
  start->branch = g_strdup (choice->branch);
  start->base = g_strdup (choice->base);
  g_task_set_task_data (starting, start, start_free);
  rt_place_inspect_async (task->folder, cancellable, inspected_cb, g_steal_pointer (&starting));
}

RtAgent *
rt_worktrees_start_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static JsonArray *
list_branches (const RtRepo *repo)
{
  const RtBranch *base = rt_base_find_default (repo);
  g_autoptr (GHashTable) locals = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *all = json_array_new ();

  for (guint i = 0; i < repo->branches->len; i++)
    if (g_array_index (repo->branches, RtBranch, i).local)
      g_hash_table_add (locals, (char *) g_array_index (repo->branches, RtBranch, i).name);
  for (guint i = 0; i < repo->branches->len; i++)
    {
      const RtBranch *branch = &g_array_index (repo->branches, RtBranch, i);
      const RtCheckout *checkout =
          branch->local ? rt_repo_lookup_branch (repo, branch->name) : NULL;

      if (*branch->target != '\0'
          || (!branch->local && g_hash_table_contains (locals, rt_branch_get_short_name (branch))))
        continue;
      json_array_add_object_element (
          all, rt_json_build (
                   "name", rt_json_of_string (branch->name), "remote",
                   rt_json_of_bool (!branch->local), "worktree",
                   rt_json_of_string (checkout != NULL && !checkout->main ? checkout->path : NULL),
                   "inMainCheckout", rt_json_of_bool (checkout != NULL && checkout->main), "isBase",
                   rt_json_of_bool (branch == base), NULL));
    }
  return all;
}

static void
list_branches_thread (GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (RtRepo) repo = rt_repo_open (folder, &error);
  JsonArray *all = repo != NULL && rt_plan_check_repo (repo, &error) ? list_branches (repo) : NULL;

  rt_task_return_pointer (task, all, (GDestroyNotify) json_array_unref, error);
}

void
rt_branches_list_async (const char *folder, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (folder), g_free);
  rt_environment_run_in_thread (task, list_branches_thread);
}

JsonArray *
rt_branches_list_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
