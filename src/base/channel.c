#include "base/channel.h"

#include "base/object.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>

#define READ_SIZE 65536

/* What the main loop parses, and writes, in a millisecond or so. */
#define SHORT_LINE 16384
#define WRITE_SIZE (1 << 20)

struct _RtChannel
{
  GObject parent_instance;
  GSocket *socket;
  guint read_source;
  guint write_source;
  gboolean parses;
  GString *partial; /* The start of a line whose end has yet to come. */
  GString *held;    /* While a line is being parsed, what was read after it. */
  GQueue outgoing;  /* GBytes. */
  gsize head_sent;
  gsize unsent;
};

G_DEFINE_FINAL_TYPE (RtChannel, rt_channel, G_TYPE_OBJECT)

enum
{
  LINE,
  REQUEST,
  CLOSED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
drop_outgoing (RtChannel *self)
{
  g_queue_clear_full (&self->outgoing, (GDestroyNotify) g_bytes_unref);
  self->head_sent = self->unsent = 0;
}

void
rt_channel_close (RtChannel *self)
{
  g_clear_handle_id (&self->read_source, g_source_remove);
  g_clear_handle_id (&self->write_source, g_source_remove);
  g_clear_object (&self->socket);
  drop_outgoing (self);
}

static gboolean readable_cb (int fd, GIOCondition condition, gpointer user_data);
static void emit_lines (RtChannel *self, const char *data, gsize length);

static void
read_on (RtChannel *self)
{
  if (self->socket != NULL && self->held == NULL)
    self->read_source = g_unix_fd_add (g_socket_get_fd (self->socket), G_IO_IN, readable_cb, self);
}

static void
parse_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autofree char *line = data;

  g_task_return_pointer (task, rt_request_parse (line), (GDestroyNotify) rt_request_free);
}

static void
parsed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtChannel) self = user_data;
  g_autoptr (RtRequest) request = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (GString) held = g_steal_pointer (&self->held);

  if (self->socket != NULL)
    g_signal_emit (self, signals[REQUEST], 0, request);
  emit_lines (self, held->str, held->len);
  read_on (self);
}

/* Takes `line`. */
static void
parse_aside (RtChannel *self, GString *line)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, parsed_cb, g_object_ref (self));

  self->held = g_string_new (NULL);
  g_clear_handle_id (&self->read_source, g_source_remove);
  g_task_set_task_data (task, g_string_free (line, FALSE), NULL);
  g_task_run_in_thread (task, parse_thread);
}

static void
emit_lines (RtChannel *self, const char *data, gsize length)
{
  const char *end = data + length;
  const char *newline;

  while (self->socket != NULL && self->held == NULL
         && (newline = memchr (data, '\n', end - data)) != NULL)
    {
      g_autoptr (GString) line = g_string_append_len (self->partial, data, newline - data);
      g_autoptr (RtRequest) request = NULL;

      self->partial = g_string_new (NULL);
      data = newline + 1;
      if (!self->parses)
        g_signal_emit (self, signals[LINE], 0, line->str);
      else if (line->len > SHORT_LINE)
        parse_aside (self, g_steal_pointer (&line));
      else
        g_signal_emit (self, signals[REQUEST], 0, request = rt_request_parse (line->str));
    }
  g_string_append_len (self->held ?: self->partial, data, end - data);
}

static gboolean
readable_cb (int fd, GIOCondition condition, gpointer user_data)
{
  g_autoptr (RtChannel) self = g_object_ref (user_data);
  char data[READ_SIZE];
  ssize_t length = recv (fd, data, sizeof data, MSG_DONTWAIT);

  if (length > 0 && self->partial->len <= RT_CHANNEL_LIMIT)
    emit_lines (self, data, length);
  else if (length >= 0 || (errno != EAGAIN && errno != EINTR))
    {
      rt_channel_close (self);
      g_signal_emit (self, signals[CLOSED], 0);
    }
  return G_SOURCE_CONTINUE;
}

static void
write_queued (RtChannel *self)
{
  /* A peer that reads fast would otherwise keep the main loop here. */
  for (gsize room = WRITE_SIZE; self->unsent > 0 && room > 0;)
    {
      gsize size;
      const char *data = g_bytes_get_data (g_queue_peek_head (&self->outgoing), &size);
      ssize_t sent = send (g_socket_get_fd (self->socket), data + self->head_sent,
                           MIN (size - self->head_sent, room), MSG_DONTWAIT | MSG_NOSIGNAL);

      if (sent < 0)
        {
          /* Reading finds out that the peer has gone, after its last lines. */
          if (errno != EAGAIN && errno != EINTR)
            drop_outgoing (self);
          return;
        }
      room -= sent;
      self->unsent -= sent;
      self->head_sent += sent;
      if (self->head_sent == size)
        {
          g_bytes_unref (g_queue_pop_head (&self->outgoing));
          self->head_sent = 0;
        }
    }
}

static gboolean
writable_cb (int fd, GIOCondition condition, gpointer user_data)
{
  RtChannel *self = user_data;

  write_queued (self);
  if (self->unsent > 0)
    return G_SOURCE_CONTINUE;
  self->write_source = 0;
  return G_SOURCE_REMOVE;
}

void
rt_channel_send_bytes (RtChannel *self, GBytes *bytes)
{
  if (self->socket == NULL)
    return;
  if (self->unsent > RT_CHANNEL_LIMIT)
    {
      g_socket_shutdown (self->socket, TRUE, TRUE, NULL);
      return;
    }
  g_queue_push_tail (&self->outgoing, g_bytes_ref (bytes));
  self->unsent += g_bytes_get_size (bytes);
  write_queued (self);
  if (self->unsent > 0 && self->write_source == 0)
    self->write_source =
        g_unix_fd_add (g_socket_get_fd (self->socket), G_IO_OUT, writable_cb, self);
}

void
rt_channel_send (RtChannel *self, const char *line)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strconcat (line, "\n", NULL), strlen (line) + 1);

  rt_channel_send_bytes (self, bytes);
}

static void
rt_channel_finalize (GObject *object)
{
  RtChannel *self = RT_CHANNEL (object);

  rt_channel_close (self);
  g_string_free (self->partial, TRUE);
  G_OBJECT_CLASS (rt_channel_parent_class)->finalize (object);
}

static void
rt_channel_class_init (RtChannelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_channel_finalize;
  signals[LINE] = rt_signal_new ("line", RT_TYPE_CHANNEL, G_TYPE_STRING);
  signals[REQUEST] = rt_signal_new ("request", RT_TYPE_CHANNEL, G_TYPE_POINTER);
  signals[CLOSED] = rt_signal_new ("closed", RT_TYPE_CHANNEL, G_TYPE_NONE);
}

static void
rt_channel_init (RtChannel *self)
{
  self->partial = g_string_new (NULL);
}

RtChannel *
rt_channel_new (GSocket *socket)
{
  RtChannel *self = g_object_new (RT_TYPE_CHANNEL, NULL);

  self->socket = g_object_ref (socket);
  read_on (self);
  return self;
}

RtChannel *
rt_channel_new_for_requests (GSocket *socket)
{
  RtChannel *self = rt_channel_new (socket);

  self->parses = TRUE;
  return self;
}
