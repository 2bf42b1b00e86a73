#include "process/run.h"

#include "process/launcher.h"

#include <glib/gi18n.h>
#include <signal.h>

typedef struct
{
  char *program;
  GSubprocess *process;
  pid_t group;
  GCancellable *giving_up;
  GSource *timeout;
  guint seconds; /* Of the timeout. */
  GSource *cancellation;
} Run;

void
rt_output_free (RtOutput *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

char *
rt_output_next_field (const RtOutput *self, char **at)
{
  char *field = *at != NULL ? *at : self->out;

  if (field >= self->out + self->out_length)
    return NULL;
  *at = field + strlen (field) + 1;
  return field;
}

static void
drop_source (GSource *source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

static void
run_free (gpointer data)
{
  Run *run = data;

  g_free (run->program);
  g_clear_object (&run->process);
  g_clear_object (&run->giving_up);
  g_free (run);
}

static gboolean
give_up_cb (gpointer data)
{
  Run *run = data;

  /* SIGTERM lets git remove its lock files. A program that is just starting has no group yet. */
  if (run->group > 0 && !rt_launcher_end_group (run->group))
    g_subprocess_send_signal (run->process, SIGTERM);
  g_cancellable_cancel (run->giving_up);
  return G_SOURCE_REMOVE;
}

static gboolean
cancelled_cb (GCancellable *cancellable, gpointer data)
{
  return give_up_cb (data);
}

static GSource *
attach (GSource *source, GSourceFunc callback, Run *run)
{
  g_source_set_callback (source, callback, run, NULL);
  g_source_attach (source, g_main_context_get_thread_default ());
  return source;
}

static char *
terminate (GBytes *bytes, gsize *length)
{
  char *text = g_bytes_unref_to_data (bytes, length);

  text = g_realloc (text, *length + 1);
  text[*length] = '\0';
  return text;
}

static void
communicate_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GSubprocess *process = G_SUBPROCESS (source);
  g_autoptr (GTask) task = user_data;
  Run *run = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  g_autofree char *err_text = NULL;
  GBytes *out = NULL;
  GBytes *err = NULL;
  RtOutput *output;
  gsize err_length;

  g_clear_pointer (&run->timeout, drop_source);
  g_clear_pointer (&run->cancellation, drop_source);
  if (!g_subprocess_communicate_finish (process, result, &out, &err, &error))
    {
      if (g_cancellable_is_cancelled (run->giving_up))
        g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                                 ngettext ("%s did not finish within %u second",
                                           "%s did not finish within %u seconds", run->seconds),
                                 run->program, run->seconds);
      else
        g_task_return_error (task, g_steal_pointer (&error));
      return;
    }
  output = g_new0 (RtOutput, 1);
  output->code = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process) : -1;
  output->out = terminate (out, &output->out_length);
  err_text = terminate (err, &err_length);
  output->err = g_strstrip (g_utf8_make_valid (err_text, (gssize) err_length));
  g_task_return_pointer (task, output, (GDestroyNotify) rt_output_free);
}

void
rt_run_async (const RtCommand *command, GCancellable *cancellable, GAsyncReadyCallback callback,
              gpointer user_data)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE
                           | (command->input != NULL ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0);
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  GError *error = NULL;
  g_autoptr (GSubprocess) process = rt_launcher_spawn (command, flags, NULL, 0, &error);
  Run *run;

  if (process == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  run = g_new0 (Run, 1);
  run->program = g_path_get_basename (command->argv->pdata[0]);
  run->process = g_object_ref (process);
  run->group = rt_launcher_get_pid (process);
  run->giving_up = g_cancellable_new ();
  run->seconds = command->timeout_ms / 1000;
  if (command->timeout_ms > 0)
    run->timeout = attach (g_timeout_source_new (command->timeout_ms), give_up_cb, run);
  if (cancellable != NULL)
    run->cancellation =
        attach (g_cancellable_source_new (cancellable), G_SOURCE_FUNC (cancelled_cb), run);
  g_task_set_task_data (task, run, run_free);
  g_subprocess_communicate_async (process, command->input, run->giving_up, communicate_cb,
                                  g_steal_pointer (&task));
}

RtOutput *
rt_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

RtOutput *
rt_run (const RtCommand *command, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GAsyncResult) result = NULL;

  g_main_context_push_thread_default (context);
  rt_run_async (command, cancellable, keep_result_cb, &result);
  while (result == NULL)
    g_main_context_iteration (context, TRUE);

  /* A cancelled run leaves callbacks behind, which hold its pipes. */
  while (g_main_context_iteration (context, FALSE))
    ;
  g_main_context_pop_thread_default (context);
  return rt_run_finish (result, error);
}
