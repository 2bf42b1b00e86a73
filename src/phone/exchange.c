#include "phone/exchange.h"

#include "base/error.h"
#include "base/object.h"
#include "phone/listener.h"

#define HEARTBEAT_SECONDS 20

/* A client that falls this far behind is dropped, and starts afresh. */
#define MAX_BACKLOG (8 << 20)

struct _RtExchange
{
  GObject parent_instance;
  SoupServerMessage *message;
  GSocket *socket;
  RtCall *call;
  GSource *hang_up;
  guint heartbeat;
  gsize backlog;
  gboolean started;
};

G_DEFINE_FINAL_TYPE (RtExchange, rt_exchange, G_TYPE_OBJECT)

static guint over_signal;

static GBytes *
print_refusal (guint status, const char *text)
{
  g_autoptr (JsonObject) reply = rt_json_build (
      "error",
      rt_json_take_object (rt_json_build (
          "code", rt_json_of_string (status == SOUP_STATUS_UNAUTHORIZED ? "unpaired" : "refused"),
          "message", rt_json_of_string (text), NULL)),
      NULL);
  g_autofree char *json = rt_json_print_object (reply, FALSE);

  return g_bytes_new_take (g_strconcat (json, "\n", NULL), strlen (json) + 1);
}

static void
respond (SoupServerMessage *message, guint status, GBytes *line)
{
  soup_server_message_set_status (message, status, NULL);
  soup_message_headers_set_content_type (soup_server_message_get_response_headers (message),
                                         "application/json", NULL);
  soup_message_body_append_bytes (soup_server_message_get_response_body (message), line);
}

void
rt_exchange_refuse (SoupServerMessage *message, guint status, const char *text)
{
  g_autoptr (GBytes) line = print_refusal (status, text);

  respond (message, status, line);
}

static void
stream (RtExchange *self, GBytes *line)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (self->message);
  SoupMessageBody *body = soup_server_message_get_response_body (self->message);

  if (!self->started)
    {
      soup_server_message_set_status (self->message, SOUP_STATUS_OK, NULL);
      soup_message_headers_set_content_type (headers, "application/x-ndjson", NULL);
      soup_message_headers_set_encoding (headers, SOUP_ENCODING_CHUNKED);
      soup_message_body_set_accumulate (body, FALSE);
      self->started = TRUE;
    }
  self->backlog += g_bytes_get_size (line);
  soup_message_body_append_bytes (body, line);
  soup_server_message_unpause (self->message);
}

static void
over_cb (RtExchange *self)
{
  g_signal_emit (self, over_signal, 0);
}

static void
finish (RtExchange *self, guint status, GBytes *line)
{
  if (self->started)
    {
      stream (self, line);
      soup_message_body_complete (soup_server_message_get_response_body (self->message));
    }
  else
    {
      respond (self->message, status, line);
      soup_server_message_unpause (self->message);
    }
  over_cb (self);
}

void
rt_exchange_cut (RtExchange *self, guint status, const char *text)
{
  g_autoptr (GBytes) line = print_refusal (status, text);

  finish (self, status, line);
}

static void
drop (RtExchange *self)
{
  g_autoptr (GBytes) blank = g_bytes_new_static ("\n", 1);

  g_socket_shutdown (self->socket, TRUE, TRUE, NULL);
  finish (self, SOUP_STATUS_REQUEST_TIMEOUT, blank);
}

static guint
get_status (const GError *error)
{
  if (error == NULL)
    return SOUP_STATUS_OK;
  switch (rt_error_from_name (rt_error_get_name (error)))
    {
    case RT_ERROR_USAGE:
      return SOUP_STATUS_BAD_REQUEST;
    case RT_ERROR_NOT_FOUND:
      return SOUP_STATUS_NOT_FOUND;
    case RT_ERROR_REFUSED:
    case RT_ERROR_UNTRUSTED:
      return SOUP_STATUS_FORBIDDEN;
    default:
      return SOUP_STATUS_UNPROCESSABLE_ENTITY;
    }
}

static void
reply_cb (RtExchange *self, const RtReply *reply)
{
  if (self->backlog > MAX_BACKLOG)
    drop (self);
  else if (reply->last)
    finish (self, get_status (reply->error), reply->line);
  else
    stream (self, reply->line);
}

static void
wrote_cb (RtExchange *self, guint size)
{
  self->backlog -= MIN (size, self->backlog);
}

static gboolean
heartbeat_cb (gpointer self)
{
  g_autoptr (GBytes) blank = g_bytes_new_static ("\n", 1);

  stream (self, blank);
  return G_SOURCE_CONTINUE;
}

/* libsoup does not watch a connection whose response is paused. A client that waits for one sends
 * nothing but its goodbye. */
static gboolean
hang_up_cb (GSocket *socket, GIOCondition condition, gpointer self)
{
  drop (self);
  return G_SOURCE_REMOVE;
}

RtExchange *
rt_exchange_new (SoupServerMessage *message, RtCall *call)
{
  RtExchange *self = g_object_new (RT_TYPE_EXCHANGE, NULL);

  self->message = g_object_ref (message);
  self->socket = rt_listener_hold (message); /* The source below keeps it. */
  self->call = g_object_ref (call);
  self->heartbeat = g_timeout_add_seconds (HEARTBEAT_SECONDS, heartbeat_cb, self);
  self->hang_up = g_socket_create_source (self->socket, G_IO_IN, NULL);
  g_source_set_callback (self->hang_up, G_SOURCE_FUNC (hang_up_cb), self, NULL);
  g_source_attach (self->hang_up, NULL);
  g_signal_connect_object (call, "reply", G_CALLBACK (reply_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (message, "wrote-body-data", G_CALLBACK (wrote_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (message, "finished", G_CALLBACK (over_cb), self, G_CONNECT_SWAPPED);
  soup_server_message_pause (message);
  return self;
}

RtCall *
rt_exchange_get_call (RtExchange *self)
{
  return self->call;
}

static void
rt_exchange_finalize (GObject *object)
{
  RtExchange *self = RT_EXCHANGE (object);

  rt_call_cancel (self->call);
  g_source_remove (self->heartbeat);
  g_source_destroy (self->hang_up);
  g_source_unref (self->hang_up);
  g_object_unref (self->call);
  g_object_unref (self->message);
  G_OBJECT_CLASS (rt_exchange_parent_class)->finalize (object);
}

static void
rt_exchange_class_init (RtExchangeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_exchange_finalize;
  over_signal = rt_signal_new ("over", RT_TYPE_EXCHANGE, G_TYPE_NONE);
}

static void
rt_exchange_init (RtExchange *self)
{
}
