#include "base/channel.h"

#include "base/object.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>

#define READ_SIZE 65536

struct _RtChannel
{
  GObject parent_instance;
  GSocket *socket;
  guint read_source;
  guint write_source;
  GString *partial; /* The start of a line whose end has yet to come. */
  GQueue outgoing;  /* GBytes. */
  gsize head_sent;
  gsize unsent;
};

G_DEFINE_FINAL_TYPE (RtChannel, rt_channel, G_TYPE_OBJECT)

enum
{
  LINE,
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

static void
emit_lines (RtChannel *self, const char *data, gsize length)
{
  const char *end = data + length;
  const char *newline;

  while (self->socket != NULL && (newline = memchr (data, '\n', end - data)) != NULL)
    {
      g_autoptr (GString) line = g_string_append_len (self->partial, data, newline - data);

      self->partial = g_string_new (NULL);
      g_signal_emit (self, signals[LINE], 0, line->str);
      data = newline + 1;
    }
  g_string_append_len (self->partial, data, end - data);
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
  while (self->unsent > 0)
    {
      gsize size;
      const char *data = g_bytes_get_data (g_queue_peek_head (&self->outgoing), &size);
      ssize_t sent = send (g_socket_get_fd (self->socket), data + self->head_sent,
                           size - self->head_sent, MSG_DONTWAIT | MSG_NOSIGNAL);

      if (sent < 0)
        {
          /* Reading finds out that the peer has gone, after its last lines. */
          if (errno != EAGAIN && errno != EINTR)
            drop_outgoing (self);
          return;
        }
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
rt_channel_send (RtChannel *self, const char *line)
{
  gsize size = strlen (line) + 1;

  if (self->socket == NULL)
    return;
  if (self->unsent > RT_CHANNEL_LIMIT)
    {
      g_socket_shutdown (self->socket, TRUE, TRUE, NULL);
      return;
    }
  g_queue_push_tail (&self->outgoing, g_bytes_new_take (g_strconcat (line, "\n", NULL), size));
  self->unsent += size;
  write_queued (self);
  if (self->unsent > 0 && self->write_source == 0)
    self->write_source =
        g_unix_fd_add (g_socket_get_fd (self->socket), G_IO_OUT, writable_cb, self);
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
  self->read_source = g_unix_fd_add (g_socket_get_fd (socket), G_IO_IN, readable_cb, self);
  return self;
}
