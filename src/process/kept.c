#include "process/kept.h"

#include "base/bytes.h"
#include "base/channel.h"
#include "base/files.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "base/socket.h"
#include "process/launcher.h"
#include "process/scope.h"

/* What the keeper's process is made from. */
typedef struct
{
  RtCommand *command;
  GSocket *listener;
  RtFd control_fd;
  RtFd shared_fd;
  gboolean scoped;
  GSubprocess *process;
  GError *error;
  GThread *thread; /* With `done`, if it is made aside. */
  GSource *done;
} Start;

struct _RtKept
{
  GObject parent_instance;
  Start *start; /* Until the process is there. */
  RtChannel *channel;
  int pid;
  int stall;
  gboolean line_ended;
  int exit_code;
  int exit_signal;
};

G_DEFINE_FINAL_TYPE (RtKept, rt_kept, G_TYPE_OBJECT)

enum
{
  ATTACHED,
  OUT,
  ERR,
  GREW,
  STALLED,
  STRAYS,
  FAILED,
  ENDED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static int
parse_number (const char *text, char **rest)
{
  return (int) g_ascii_strtoll (text, rest, 10);
}

static void
line_cb (RtKept *self, const char *raw_line)
{
  g_autofree char *line = g_utf8_make_valid (raw_line, -1);
  char *value = strchrnul (line, ' ');

  if (*value != '\0')
    *value++ = '\0';
  if (g_str_equal (line, "grew"))
    g_signal_emit (self, signals[GREW], 0);
  else if (g_strv_contains ((const char *[]){ "out", "err", "out+", "err+", NULL }, line))
    {
      self->line_ended = !g_str_has_suffix (line, "+");
      g_signal_emit (self, signals[*line == 'o' ? OUT : ERR], 0, value);
    }
  else if (g_str_equal (line, "pid"))
    {
      self->pid = parse_number (value, NULL);
      g_signal_emit (self, signals[ATTACHED], 0);
    }
  else if (g_str_equal (line, "stalled"))
    {
      self->stall = parse_number (value, NULL);
      g_signal_emit (self, signals[STALLED], 0);
    }
  else if (g_str_equal (line, "strays"))
    {
      g_auto (GStrv) commands = g_strsplit (value + (*value == '\t'), "\t", -1);

      g_signal_emit (self, signals[STRAYS], 0, commands);
    }
  else if (g_str_equal (line, "exit"))
    {
      self->exit_code = parse_number (value, &value);
      self->exit_signal = parse_number (value, NULL);
    }
}

static void
closed_cb (RtKept *self)
{
  g_signal_emit (self, signals[ENDED], 0);
}

static RtKept *
new_for_socket (GSocket *socket)
{
  RtKept *self = g_object_new (RT_TYPE_KEPT, NULL);

  self->channel = rt_channel_new (socket);
  g_signal_connect_object (self->channel, "line", G_CALLBACK (line_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->channel, "closed", G_CALLBACK (closed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
add_each (RtCommand *keeper, const char *option, const char *const *values)
{
  for (guint i = 0; values != NULL && values[i] != NULL; i++)
    rt_command_add (keeper, option, values[i], NULL);
}

static void
wrap_in_keeper (RtCommand *command, const RtKeptOptions *options, gboolean scoped)
{
  g_autofree char *program = rt_keeper_path ();
  g_autoptr (RtCommand) keeper = rt_command_new (NULL, program, rt_home (), NULL);

  add_each (keeper, "--listen", (const char *[]){ options->socket_path, NULL });
  add_each (keeper, "--log", (const char *[]){ options->log_path, NULL });
  add_each (keeper, "--hold", options->holds);
  add_each (keeper, "--remove", options->removes);
  if (options->shared_fd > 0)
    rt_command_add (keeper, "--share", NULL);
  if (scoped)
    rt_command_add (keeper, "--wait", NULL);

  /* For as long as flatpak-spawn waited for it, the sandbox would count as running. */
  if (rt_sandbox_is_active ())
    rt_command_add (keeper, "--detach", NULL);
  rt_command_add (keeper, "--", NULL);
  rt_command_wrap (command, (const char *const *) keeper->argv->pdata);
  command->quick = TRUE;
}

static void
scope_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtKept) self = user_data;

  rt_channel_send (self->channel, "");
}

static void
start_free (Start *start)
{
  if (start->thread != NULL)
    {
      g_thread_join (start->thread);
      g_source_destroy (start->done);
      g_source_unref (start->done);
      rt_command_free (start->command);
    }
  g_clear_object (&start->listener);
  rt_fd_clear (&start->control_fd);
  rt_fd_clear (&start->shared_fd);
  g_clear_object (&start->process);
  g_clear_error (&start->error);
  g_free (start);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Start, start_free)

static RtKept *
prepare (RtCommand *command, const RtKeptOptions *options, GError **error)
{
  g_autoptr (Start) start = g_new (Start, 1);
  g_autoptr (GSocket) socket = NULL;
  RtKept *self;

  *start = (Start){ command, NULL, -1, options->shared_fd > 0 ? options->shared_fd : -1,
                    options->socket_path != NULL && rt_scope_is_available () };
  socket = rt_socket_pair (&start->control_fd, error);

  /* Listening before the keeper exists leaves no moment in which a next engine would miss it. */
  if (socket == NULL
      || (options->socket_path != NULL
          && (start->listener = rt_socket_listen (options->socket_path, error)) == NULL))
    return NULL;
  wrap_in_keeper (command, options, start->scoped);
  self = new_for_socket (socket);
  self->start = g_steal_pointer (&start);
  return self;
}

static void
spawn (Start *start)
{
  int fds[3] = { start->control_fd };
  guint fd_count = 1;

  if (start->listener != NULL)
    fds[fd_count++] = g_socket_get_fd (start->listener);
  if (start->shared_fd >= 0)
    fds[fd_count++] = start->shared_fd;
  start->process = rt_launcher_spawn (
      start->command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, fds,
      fd_count, &start->error);
}

static gboolean
finish_start (RtKept *self, GError **error)
{
  g_autoptr (Start) start = g_steal_pointer (&self->start);

  if (start->process == NULL)
    g_propagate_error (error, g_steal_pointer (&start->error));
  else if (start->scoped)
    rt_scope_enter_async (rt_launcher_get_pid (start->process), scope_cb, g_object_ref (self));
  return start->process != NULL;
}

RtKept *
rt_kept_start (RtCommand *command, const RtKeptOptions *options, GError **error)
{
  g_autoptr (RtKept) self = prepare (command, options ?: &(RtKeptOptions){ 0 }, error);

  if (self == NULL)
    return NULL;
  spawn (self->start);
  return finish_start (self, error) ? g_steal_pointer (&self) : NULL;
}

static gpointer
spawn_thread (gpointer data)
{
  Start *start = data;

  spawn (start);
  g_source_attach (start->done, NULL);
  return NULL;
}

static gboolean
spawned_cb (gpointer data)
{
  g_autoptr (RtKept) self = g_object_ref (data);
  g_autoptr (GError) error = NULL;

  if (!finish_start (self, &error))
    g_signal_emit (self, signals[FAILED], 0, error->message);
  return G_SOURCE_REMOVE;
}

RtKept *
rt_kept_start_aside (RtCommand *command, const RtKeptOptions *options, GError **error)
{
  RtKept *self = prepare (command, options, error);

  if (self == NULL)
    {
      rt_command_free (command);
      return NULL;
    }
  self->start->done = g_idle_source_new ();
  g_source_set_priority (self->start->done, G_PRIORITY_DEFAULT);
  g_source_set_callback (self->start->done, spawned_cb, self, NULL);
  self->start->thread = g_thread_new ("spawn", spawn_thread, self->start);
  return self;
}

RtKept *
rt_kept_attach (const char *socket_path)
{
  g_autoptr (GSocket) socket = rt_socket_connect (socket_path, NULL);
  RtKept *self;

  if (socket == NULL)
    return NULL;
  self = new_for_socket (socket);
  rt_channel_send (self->channel, "watch");
  return self;
}

void
rt_kept_feed_take (RtKept *self, const char *record, char *message)
{
  char *start = g_strconcat ("feed ", record != NULL ? record : "", "\t", NULL);
  g_autoptr (GBytes) head = g_bytes_new_take (start, strlen (start));
  g_autoptr (GBytes) rest = rt_bytes_take_line (message);

  rt_channel_send_bytes (self->channel, head);
  rt_channel_send_bytes (self->channel, rest);
}

void
rt_kept_feed (RtKept *self, const char *record, const char *message)
{
  rt_kept_feed_take (self, record, g_strdup (message));
}

void
rt_kept_end (RtKept *self, guint grace_ms)
{
  g_autofree char *line = g_strdup_printf ("end %u", grace_ms);

  rt_channel_send (self->channel, line);
}

void
rt_kept_ask_strays (RtKept *self)
{
  rt_channel_send (self->channel, "strays");
}

int
rt_kept_get_pid (RtKept *self)
{
  return self->pid;
}

gboolean
rt_kept_has_line_ended (RtKept *self)
{
  return self->line_ended;
}

int
rt_kept_get_stall (RtKept *self)
{
  return self->stall;
}

int
rt_kept_get_exit_code (RtKept *self)
{
  return self->exit_code;
}

int
rt_kept_get_exit_signal (RtKept *self)
{
  return self->exit_signal;
}

static void
rt_kept_finalize (GObject *object)
{
  RtKept *self = RT_KEPT (object);

  rt_channel_close (self->channel);
  g_object_unref (self->channel);
  g_clear_pointer (&RT_KEPT (object)->start, start_free);
  G_OBJECT_CLASS (rt_kept_parent_class)->finalize (object);
}

static void
rt_kept_class_init (RtKeptClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_kept_finalize;
  signals[ATTACHED] = rt_signal_new ("attached", RT_TYPE_KEPT, G_TYPE_NONE);
  signals[OUT] = rt_signal_new ("out", RT_TYPE_KEPT, G_TYPE_STRING);
  signals[ERR] = rt_signal_new ("err", RT_TYPE_KEPT, G_TYPE_STRING);
  signals[GREW] = rt_signal_new ("grew", RT_TYPE_KEPT, G_TYPE_NONE);
  signals[STALLED] = rt_signal_new ("stalled", RT_TYPE_KEPT, G_TYPE_NONE);
  signals[STRAYS] = rt_signal_new ("strays", RT_TYPE_KEPT, G_TYPE_STRV);
  signals[FAILED] = rt_signal_new ("failed", RT_TYPE_KEPT, G_TYPE_STRING);
  signals[ENDED] = rt_signal_new ("ended", RT_TYPE_KEPT, G_TYPE_NONE);
}

static void
rt_kept_init (RtKept *self)
{
  self->exit_code = -1;
}
