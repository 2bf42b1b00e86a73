#include "allowance/overview.h"

#include "allowance/agent-budget.h"
#include "base/error.h"
#include "budget/format.h"
#include "git/turns.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define HISTORY_POINTS 24

static char *
dup_room (gint64 lines, gint64 limit)
{
  /* Translators: %s is a number of lines below the limit, or past it. */
  return g_strdup_printf (lines <= limit ? _ ("%s left") : _ ("%s over"),
                          RT_COMMAS (ABS (limit - lines)));
}

char *
rt_budget_dup_figures (gint64 lines, gint64 limit)
{
  g_autofree char *room = dup_room (lines, limit);

  return g_strdup_printf (ngettext ("%s of %s line · %s", "%s of %s lines · %s", limit),
                          RT_COMMAS (lines), RT_COMMAS (limit), room);
}

static void
append_room (GString *line, const char *target, gint64 lines, gint64 limit)
{
  g_autofree char *name = rt_budget_target_describe (target);
  g_autofree char *room = dup_room (lines, limit);

  g_string_append_printf (line, "%s%s %s", line->len > 0 ? ", " : "", name, room);
}

char *
rt_budget_report_dup_line (const RtBudgetReport *self)
{
  g_autoptr (GString) line = g_string_new (NULL);
  gboolean is_edited = FALSE;
  guint files = 0;

  for (guint i = 0; i < self->ceilings->len; i++)
    {
      RtBudgetGroup *group = self->ceilings->pdata[i];

      if (group->lines > 0 || group->ceiling > 0)
        append_room (line, group->name, group->lines, group->ceiling);
    }
  for (guint i = 0; i < self->violations->len; i++)
    {
      RtBudgetViolation *violation = self->violations->pdata[i];

      if (rt_budget_violation_is_edit (violation))
        is_edited = TRUE;
      else
        files += violation->kind != RT_BUDGET_GROUP_OVER;
    }
  if (files > 0)
    g_string_append_printf (line, ngettext (", %u file refused", ", %u files refused", files),
                            files);
  return g_strdup_printf (is_edited                   ? _ ("Budget edited without your grant: %s")
                          : self->violations->len > 0 ? _ ("Over budget: %s")
                                                      : _ ("Within budget: %s"),
                          line->len > 0 ? line->str : _ ("no code yet"));
}

void
rt_budget_overview_free (RtBudgetOverview *self)
{
  g_clear_pointer (&self->report, rt_budget_report_free);
  g_clear_pointer (&self->grants, g_ptr_array_unref);
  g_free (self);
}

static void
look (const char *folder, GTaskThreadFunc func, GCancellable *cancellable,
      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  RtOwnedQuery *query = rt_owned_query_new (folder, NULL);

  query->cancellable = cancellable;
  g_task_set_task_data (task, query, (GDestroyNotify) rt_owned_query_free);
  rt_environment_run_in_thread (task, func);
}

static void
overview_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  RtOwnedQuery *query = data;
  g_autofree char *root = rt_budget_find_root (query->folder);
  g_autoptr (RtBudgetOverview) self = g_new0 (RtBudgetOverview, 1);
  GError *error = NULL;

  if (root == NULL)
    rt_fail (&error, RT_ERROR_NOT_FOUND, _ ("This project has no size budget"));
  else if ((self->report = rt_budget_check (query, RT_BUDGET_WITH_NEAR_FILES, &error)) != NULL)
    self->grants = rt_budget_list_grants (query, &error);
  rt_task_return_pointer (task, error == NULL ? g_steal_pointer (&self) : NULL,
                          (GDestroyNotify) rt_budget_overview_free, error);
}

void
rt_budget_overview_async (const char *folder, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  look (folder, overview_thread, cancellable, callback, user_data);
}

RtBudgetOverview *
rt_budget_overview_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
history_thread (GTask *task, gpointer source, gpointer query, GCancellable *cancellable)
{
  GError *error = NULL;
  JsonNode *history = rt_budget_history (query, HISTORY_POINTS, &error);

  rt_task_return_pointer (task, history, (GDestroyNotify) json_node_unref, error);
}

void
rt_budget_history_async (const char *folder, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  look (folder, history_thread, cancellable, callback, user_data);
}

JsonNode *
rt_budget_history_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

typedef struct
{
  RtOwnedQuery *query;
  RtBudgetEdit edit;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  rt_owned_query_free (job->query);
  g_free ((char *) job->edit.target);
  g_free ((char *) job->edit.reason);
  g_free (job);
}

static char *
set_up (const Job *job, GError **error)
{
  guint frozen;
  g_autoptr (RtBudgetReport) report =
      rt_budget_init (job->query, job->edit.lines, job->edit.slack, FALSE, &frozen, error);

  return report != NULL ? g_strdup (_ ("Set up. Commit it, so that new worktrees have it.")) : NULL;
}

static char *
grant (const Job *job, GError **error)
{
  g_autofree char *owner = rt_budget_dup_user_name (job->query->folder);
  g_autoptr (RtBudgetGrant) made = rt_budget_grant (job->query, job->edit.target, job->edit.lines,
                                                    job->edit.reason, owner, error);

  return made != NULL ? g_strdup (_ ("Granted. Commit it, so that new worktrees have it.")) : NULL;
}

static char *
tighten (const Job *job, GError **error)
{
  gboolean is_preview = job->edit.action == RT_BUDGET_PREVIEW_TIGHTEN;
  g_autoptr (GPtrArray) changes = rt_budget_tighten (job->query, is_preview, error);

  if (changes == NULL)
    return NULL;
  return is_preview ? rt_budget_changes_describe (changes, "→")
                    : g_strdup (_ ("Tightened. Commit it, so that new worktrees have it."));
}

static void
edit_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  char *text = job->edit.action == RT_BUDGET_SET_UP  ? set_up (job, &error)
               : job->edit.action == RT_BUDGET_GRANT ? grant (job, &error)
                                                     : tighten (job, &error);

  rt_task_return_pointer (task, text, g_free, error);
}

void
rt_budget_edit_async (const char *folder, const RtBudgetEdit *edit, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Job job = { rt_owned_query_new (folder, NULL), *edit };

  job.query->uncached = TRUE;
  job.edit.target = g_strdup (edit->target);
  job.edit.reason = g_strdup (edit->reason);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  rt_turn_run_in_thread (RT_TURN_WRITE, folder, task, edit_thread);
}

char *
rt_budget_edit_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
