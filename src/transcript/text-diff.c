#include "transcript/text-diff.h"

#include "base/error.h"
#include "base/module.h"
#include "transcript/text-compare.h"

typedef struct
{
  GBytes *old_text;
  GBytes *new_text;
  guint context;
} Request;

RtTextDiff *
rt_text_diff_new (GBytes *old_text, GBytes *new_text, guint context, GError **error)
{
  typeof (rt_text_compare) *compare = rt_module_find ("compare.so", "rt_text_compare", error);
  g_autoptr (RtTextDiff) self = g_atomic_rc_box_new0 (RtTextDiff);

  self->strings = g_string_chunk_new (4096);
  self->hunks = g_array_new (FALSE, FALSE, sizeof (RtDiffHunk));
  return compare != NULL && compare (self, old_text, new_text, context, error)
             ? g_steal_pointer (&self)
             : NULL;
}

RtTextDiff *
rt_text_diff_ref (RtTextDiff *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_diff (gpointer data)
{
  g_array_unref (((RtTextDiff *) data)->hunks);
  g_string_chunk_free (((RtTextDiff *) data)->strings);
}

void
rt_text_diff_unref (RtTextDiff *self)
{
  g_atomic_rc_box_release_full (self, clear_diff);
}

static void
request_free (gpointer data)
{
  g_bytes_unref (((Request *) data)->old_text);
  g_bytes_unref (((Request *) data)->new_text);
  g_free (data);
}

static void
diff_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  RtTextDiff *diff;

  if (g_task_return_error_if_cancelled (task))
    return;
  diff = rt_text_diff_new (request->old_text, request->new_text, request->context, &error);
  rt_task_return_pointer (task, diff, (GDestroyNotify) rt_text_diff_unref, error);
}

void
rt_text_diff_async (GBytes *old_text, GBytes *new_text, guint context, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { old_text != NULL ? g_bytes_ref (old_text) : NULL,
                      new_text != NULL ? g_bytes_ref (new_text) : NULL, context };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, diff_thread);
}

RtTextDiff *
rt_text_diff_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
