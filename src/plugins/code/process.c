#include "plugins/code/process.h"

#include "base/object.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "base/socket.h"
#include "plugins/code/code.h"
#include "plugins/host/host.h"
#include "plugins/parts/program.h"

#include <glib/gi18n.h>

#define HEAP_LIMIT "--max-old-space-size=256"

/* Node's own start is not the plugin's time. */
#define START_MS 60000
#define PONG_MS 2000
#define EXIT_MS 1000

/* More than so many lines of output and messages within the span is a flood. */
#define FLOOD_LINES 5000
#define FLOOD_SPAN (5 * G_TIME_SPAN_SECOND)
#define BYTES_PER_LINE 4096

typedef enum
{
  FREE,
  CALLED,
  PINGED,
  ENDED,
} State;

struct _RtCodeProcess
{
  GObject parent_instance;
  RtPlugin *plugin;
  RtKept *kept;
  RtChannel *channel;
  GObject *peer;
  State state;
  gboolean has_spoken;
  guint open_ends; /* Of the keeper and the channel. Either may have last words. */
  gint64 call;
  guint timeout_id;
  gint64 counted_since;
  gsize lines;
};

G_DEFINE_FINAL_TYPE (RtCodeProcess, rt_code_process, G_TYPE_OBJECT)

typedef struct
{
  RtCodeServeFunc func;
  gpointer user_data;
} Server;

enum
{
  RETURNED,
  RECOVERED,
  TOLD,
  LOST,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

#define SERVER_KEY "code-server"

void
rt_plugins_serve_code (RtPlugins *self, RtCodeServeFunc func, gpointer user_data)
{
  g_object_set_data_full (G_OBJECT (self), SERVER_KEY,
                          g_memdup2 (&(Server){ func, user_data }, sizeof (Server)), g_free);
}

static void
send_message (RtCodeProcess *self, JsonObject *taken)
{
  g_autoptr (JsonObject) message = taken;
  g_autofree char *line = rt_json_print_object (message, FALSE);

  rt_channel_send (self->channel, line);
}

static gboolean timeout_cb (gpointer user_data);

static void
enter (RtCodeProcess *self, State state)
{
  self->state = state;
  g_clear_handle_id (&self->timeout_id, g_source_remove);

  /* After a stall of the engine's own, a reply that waits is read first. */
  if (state == CALLED || state == PINGED)
    self->timeout_id = g_timeout_add_full (G_PRIORITY_DEFAULT + 1,
                                           !self->has_spoken ? START_MS
                                           : state == CALLED ? RT_PLUGIN_CALL_MS
                                                             : PONG_MS,
                                           timeout_cb, self, NULL);
}

static void
lose (RtCodeProcess *self, const char *cause)
{
  g_signal_emit (self, signals[LOST], 0, self->state != PINGED ? cause : NULL);
}

static gboolean
timeout_cb (gpointer user_data)
{
  g_autoptr (RtCodeProcess) self = g_object_ref (user_data);

  self->timeout_id = 0;
  if (self->state == CALLED && self->has_spoken)
    {
      enter (self, PINGED);
      send_message (self, rt_json_build ("ping", rt_json_of_bool (TRUE), NULL));
      g_signal_emit (self, signals[RETURNED], 0, _ ("it took longer than 5 seconds"));
    }
  else
    lose (self, _ ("Node did not start within a minute"));
  return G_SOURCE_REMOVE;
}

static gboolean
admit (RtCodeProcess *self, gsize size)
{
  gint64 now = g_get_monotonic_time ();

  if (now - self->counted_since > FLOOD_SPAN)
    {
      self->counted_since = now;
      self->lines = 0;
    }
  self->lines += 1 + size / BYTES_PER_LINE;
  if (self->lines <= FLOOD_LINES)
    return TRUE;
  lose (self, _ ("it sent more than 5,000 lines in 5 seconds"));
  return FALSE;
}

static void
output_cb (RtCodeProcess *self, const char *line)
{
  if (admit (self, strlen (line)))
    rt_plugin_log (self->plugin, "%s", line);
}

static void
take_pong (RtCodeProcess *self)
{
  if (!self->has_spoken)
    {
      self->has_spoken = TRUE;
      enter (self, self->state);
    }
  else if (self->state == PINGED)
    {
      enter (self, FREE);
      g_signal_emit (self, signals[RECOVERED], 0);
    }
}

static void
take_done (RtCodeProcess *self, gint64 call, const char *failure)
{
  if (self->state == CALLED && call == self->call)
    {
      enter (self, FREE);
      g_signal_emit (self, signals[RETURNED], 0, failure);
    }
  else if (failure != NULL)
    rt_plugin_log (self->plugin, "%s", failure);
}

static void
request_cb (RtCodeProcess *self, const RtRequest *request)
{
  JsonObject *message = request->json;
  Server *server;

  if (!admit (self, request->size))
    return;
  server = g_object_get_data (G_OBJECT (self->plugin->host), SERVER_KEY);
  if (message == NULL)
    rt_plugin_log (self->plugin, "%s", request->error->message);
  else if (rt_json_member (message, "op") != NULL)
    server->func (self->plugin, self->channel, &self->peer, request, server->user_data);
  else if (rt_json_member (message, "done") != NULL)
    take_done (self, rt_json_int (message, "done"), rt_json_string (message, "failure"));
  else if (rt_json_bool (message, "pong"))
    take_pong (self);
  else if (rt_json_string (message, "log") != NULL)
    rt_plugin_log (self->plugin, "%s", rt_json_string (message, "log"));
  else
    g_signal_emit (self, signals[TOLD], 0, message);
}

static void
end_closed_cb (RtCodeProcess *self)
{
  g_autoptr (RtKept) kept = g_object_ref (self->kept);
  g_autofree char *how = rt_program_describe_exit (kept);
  /* Translators: %s is “was ended (…)” or “exited with code …”. */
  g_autofree char *cause = g_strdup_printf (_ ("its code %s"), how);

  if (--self->open_ends == 0)
    lose (self, cause);
  else
    rt_kept_end (kept, EXIT_MS);
}

static RtCommand *
build_command (RtPlugin *plugin, const char *node)
{
  g_autofree char *installed = rt_data_path ("code");
  g_autofree char *folder = rt_sandbox_export (installed);
  g_autofree char *shim = g_build_filename (folder, "main.cjs", NULL);
  RtCommand *command =
      rt_command_new (plugin->folder, node, HEAP_LIMIT, shim, plugin->manifest->main, NULL);

  rt_command_addv (command, (const char *const *) plugin->manifest->permissions);
  rt_plugin_add_variables (plugin, command);
  return command;
}

RtCodeProcess *
rt_code_process_start (RtPlugin *plugin, const char *node, GError **error)
{
  g_autoptr (RtCommand) command = build_command (plugin, node);
  RtKeptOptions options = { 0 };
  g_autoptr (GSocket) socket = rt_socket_pair (&options.shared_fd, error);
  RtKept *kept = socket != NULL ? rt_kept_start (command, &options, error) : NULL;
  RtCodeProcess *self;

  if (kept == NULL)
    return NULL;
  self = g_object_new (RT_TYPE_CODE_PROCESS, NULL);
  self->plugin = g_object_ref (plugin);
  self->kept = kept;
  self->channel = rt_channel_new_for_requests (socket);
  self->open_ends = 2;
  g_signal_connect_object (kept, "out", G_CALLBACK (output_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kept, "err", G_CALLBACK (output_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kept, "ended", G_CALLBACK (end_closed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->channel, "request", G_CALLBACK (request_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->channel, "closed", G_CALLBACK (end_closed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
rt_code_process_is_free (RtCodeProcess *self)
{
  return self->state == FREE;
}

void
rt_code_process_call (RtCodeProcess *self, const RtEvent *event)
{
  enter (self, CALLED);
  send_message (self, rt_json_build ("call", rt_json_of_int (++self->call), "event",
                                     rt_json_of_object (event->json), NULL));
}

void
rt_code_process_send_settings (RtCodeProcess *self, JsonObject *settings)
{
  send_message (self, rt_json_build ("settings", rt_json_take_object (settings), NULL));
}

void
rt_code_process_end (RtCodeProcess *self)
{
  enter (self, ENDED);
  g_signal_handlers_disconnect_by_data (self->kept, self);
  rt_channel_close (self->channel);
  g_clear_object (&self->peer);
  g_object_unref (self);
}

static void
rt_code_process_finalize (GObject *object)
{
  RtCodeProcess *self = RT_CODE_PROCESS (object);

  g_object_unref (self->channel);
  g_object_unref (self->kept);
  g_object_unref (self->plugin);
  G_OBJECT_CLASS (rt_code_process_parent_class)->finalize (object);
}

static void
rt_code_process_class_init (RtCodeProcessClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_code_process_finalize;
  signals[RETURNED] = rt_signal_new ("returned", RT_TYPE_CODE_PROCESS, G_TYPE_STRING);
  signals[RECOVERED] = rt_signal_new ("recovered", RT_TYPE_CODE_PROCESS, G_TYPE_NONE);
  signals[TOLD] = rt_signal_new ("told", RT_TYPE_CODE_PROCESS, JSON_TYPE_OBJECT);
  signals[LOST] = rt_signal_new ("lost", RT_TYPE_CODE_PROCESS, G_TYPE_STRING);
}

static void
rt_code_process_init (RtCodeProcess *self)
{
}
