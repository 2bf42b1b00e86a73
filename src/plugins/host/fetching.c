/* A fetch on a worker thread, in a folder that lasts until its callback has taken what it wants. */
#include "base/error.h"
#include "plugins/host/host.h"
#include "process/environment.h"

#include <glib/gi18n.h>

typedef struct
{
  RtFetchFunc func;
  JsonObject *request;
  RtFetch *fetch;
  RtAddProgressFunc progress; /* NULL once it is over. */
  GAsyncReadyCallback callback;
  gpointer user_data;
} Job;

typedef struct
{
  GTask *task;
  char *text;
} Report;

static gboolean
report_cb (gpointer data)
{
  g_autofree Report *report = data;
  g_autoptr (GTask) task = report->task;
  g_autofree char *text = report->text;
  Job *job = g_task_get_task_data (task);

  if (job->progress != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    job->progress (text, job->user_data);
  return G_SOURCE_REMOVE;
}

static void
forward_progress (const char *text, gpointer task)
{
  Report report = { g_object_ref (task), g_strdup (text) };

  g_idle_add_full (G_PRIORITY_DEFAULT, report_cb, g_memdup2 (&report, sizeof report), NULL);
}

static void
fetch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->func (job->fetch, job->request, &error);
  rt_task_return (task, error);
}

/* The JSON is freed here and not with the task, which the worker may be the last to let go of: by
 * now the settings share parts of it. */
static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Job *job = g_task_get_task_data (G_TASK (result));

  job->progress = NULL;
  job->callback (source, result, job->user_data);
  rt_plugins_discard (RT_PLUGINS (source), job->fetch->work, NULL);
  g_clear_pointer (&job->fetch, rt_fetch_free);
  g_clear_pointer (&job->request, json_object_unref);
}

void
rt_plugins_fetch_async (RtPlugins *self, RtFetchFunc func, JsonObject *request,
                        RtAddProgressFunc progress, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, fetched_cb, NULL);
  g_autofree char *work = rt_plugins_incoming_path (self->work_prefix);
  Job job = {
    func,     rt_json_copy_deep (request), rt_fetch_new (work, cancellable), progress, callback,
    user_data
  };

  job.fetch->progress = progress != NULL ? forward_progress : NULL;
  job.fetch->user_data = task;
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), g_free);
  rt_environment_run_in_thread (task, fetch_thread);
}

RtFetch *
rt_plugins_fetch_finish (RtPlugins *self, GAsyncResult *result, GError **error)
{
  if (!g_task_propagate_boolean (G_TASK (result), error))
    return NULL;
  if (!self->stopped)
    return ((Job *) g_task_get_task_data (G_TASK (result)))->fetch;
  rt_fail (error, RT_ERROR_FAILED, _ ("ratchet is stopping"));
  return NULL;
}
