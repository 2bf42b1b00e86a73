/* The launcher gives each program a session of its own, out of reach of Claude Code's signals. So
 * the wrapper stays, and ends the program's group in its place. */
#include "base/error.h"
#include "base/files.h"
#include "cli/plugins/wrap.h"
#include "process/launcher.h"

#include <glib-unix.h>
#include <signal.h>
#include <sys/mman.h>

#define MAX_OUTPUT_BYTES ((gsize) 1 << 20)
#define MAX_INPUT_BYTES ((gsize) 64 << 20)
#define GRACE_MS 500

typedef struct
{
  GSubprocess *process;
  pid_t group;
  gboolean exited;
  const char *cut_short; /* Why, once it was. */
  const char *late;      /* The why for a timeout. */
  GPtrArray *sources;
} Run;

typedef struct
{
  Run *run;
  GInputStream *stream;
  GString *text;
} Capture;

static void
attach (Run *run, GSource *source, GSourceFunc func, gpointer data)
{
  g_source_set_callback (source, func, data, NULL);
  g_source_attach (source, NULL);
  g_ptr_array_add (run->sources, source);
}

static void
drop_source (gpointer source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

static gboolean
kill_cb (gpointer data)
{
  Run *run = data;

  killpg (run->group, SIGKILL);
  return G_SOURCE_REMOVE;
}

/* It is asked first, since SIGKILL cannot be passed on to a Flatpak's host. */
static gboolean
cut_short (Run *run, const char *why)
{
  if (run->cut_short == NULL && run->group > 0)
    {
      rt_launcher_end_group (run->group);
      attach (run, g_timeout_source_new (GRACE_MS), kill_cb, run);
    }
  if (run->cut_short == NULL)
    run->cut_short = why;
  return G_SOURCE_REMOVE;
}

static gboolean
timeout_cb (gpointer run)
{
  return cut_short (run, ((Run *) run)->late);
}

static gboolean
signalled_cb (gpointer run)
{
  cut_short (run, "it was told to end");
  return G_SOURCE_CONTINUE;
}

/* Takes what is there now. What the program left running may hold the pipe open for ever. */
static gboolean
drain_cb (GObject *stream, gpointer data)
{
  Capture *capture = data;
  g_autoptr (GError) error = NULL;
  char buffer[65536];
  gssize length;

  while ((length = g_pollable_input_stream_read_nonblocking (G_POLLABLE_INPUT_STREAM (stream),
                                                             buffer, sizeof buffer, NULL, &error))
         > 0)
    if (g_string_append_len (capture->text, buffer, length)->len > MAX_OUTPUT_BYTES)
      return cut_short (capture->run, "it printed more than 1 MiB");
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

static void
exited_cb (GObject *source, GAsyncResult *result, gpointer run)
{
  ((Run *) run)->exited = TRUE;
}

static void
watch (Run *run, Capture *captures, double seconds)
{
  static const int signals[] = { SIGTERM, SIGINT, SIGHUP };

  for (guint i = 0; i < 2; i++)
    if (captures[i].stream != NULL)
      attach (run,
              g_pollable_input_stream_create_source (G_POLLABLE_INPUT_STREAM (captures[i].stream),
                                                     NULL),
              G_SOURCE_FUNC (drain_cb), &captures[i]);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    attach (run, g_unix_signal_source_new (signals[i]), signalled_cb, run);
  if (seconds > 0)
    attach (run, g_timeout_source_new ((guint) (seconds * 1000)), timeout_cb, run);
  g_subprocess_wait_async (run->process, NULL, exited_cb, run);
  while (!run->exited)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < 2; i++)
    if (captures[i].stream != NULL)
      drain_cb (G_OBJECT (captures[i].stream), &captures[i]);
}

int
rt_wrap_run (const RtCommand *command, double seconds, GString *out, GString *err, GError **error)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDIN_INHERIT
                           | (out != NULL ? G_SUBPROCESS_FLAGS_STDOUT_PIPE : 0)
                           | (err != NULL ? G_SUBPROCESS_FLAGS_STDERR_PIPE : 0);
  g_autoptr (GSubprocess) process = rt_launcher_spawn (command, flags, NULL, 0, error);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (drop_source);
  g_autofree char *late = g_strdup_printf ("it did not finish within %g seconds", seconds);
  Run run = { process, .late = late, .sources = sources };

  if (process == NULL)
    return -1;
  run.group = rt_launcher_get_pid (process);
  watch (&run,
         (Capture[]){ { &run, g_subprocess_get_stdout_pipe (process), out },
                      { &run, g_subprocess_get_stderr_pipe (process), err } },
         seconds);
  if (run.cut_short == NULL)
    return g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process) : 1;
  if (run.group > 0)
    kill_cb (&run);
  rt_fail (error, RT_ERROR_FAILED, "The plugin’s program was ended: %s", run.cut_short);
  return -1;
}

JsonObject *
rt_wrap_peek_input (GError **error)
{
  g_autofree char *text = rt_cli_read_text ("-", MAX_INPUT_BYTES, error);
  g_auto (RtFd) copy = memfd_create ("input", MFD_CLOEXEC);

  if (text == NULL)
    return NULL;
  if (pwrite (copy, text, strlen (text), 0) >= 0 && dup2 (copy, STDIN_FILENO) >= 0)
    return rt_json_parse_output (text, -1, error);
  rt_fail_errno (error, "Cannot pass on the hook’s input");
  return NULL;
}
