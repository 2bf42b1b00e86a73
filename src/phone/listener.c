#include "phone/listener.h"

#include "base/socket.h"

#include <gio/gnetworking.h>

/* Of the connections that nobody holds. A further one ends the oldest. */
#define MAX_STRANGERS 64

/* libsoup reads a body to its end before it sends a refusal, and does nothing else while it flows.
 */
#define MAX_READ_BYTES (8 << 20)

struct _RtListener
{
  SoupServer *server;
  GTlsCertificate *certificate;
  GSource *source;
  GCancellable *cancellable;
  GPtrArray *sockets; /* Oldest first. */
};

static GSocket *
get_socket (SoupServerMessage *message)
{
  return g_object_get_data (G_OBJECT (soup_server_message_get_remote_address (message)), "socket");
}

GSocket *
rt_listener_hold (SoupServerMessage *message)
{
  GSocket *socket = get_socket (message);

  g_object_set_data (G_OBJECT (socket), "held", socket);
  return socket;
}

/* Whoever reads the socket then sees its end, and closes it. */
static void
hang_up (gpointer socket)
{
  g_socket_shutdown (socket, TRUE, TRUE, NULL);
  g_object_unref (socket);
}

static void
make_room (RtListener *self)
{
  for (guint i = self->sockets->len, strangers = 0; i-- > 0;)
    if (g_socket_is_closed (self->sockets->pdata[i])
        || (g_object_get_data (self->sockets->pdata[i], "held") == NULL
            && ++strangers >= MAX_STRANGERS))
      g_ptr_array_remove_index (self->sockets, i);
}

static void
serve (RtListener *self, GIOStream *stream, GSocketConnection *connection)
{
  g_autoptr (GSocketAddress) local = g_socket_connection_get_local_address (connection, NULL);

  /* Nothing goes by who the peer is. Its address only carries the socket to each message. */
  g_autoptr (GSocketAddress) remote = g_inet_socket_address_new_from_string ("0.0.0.0", 0);

  if (local == NULL)
    return;
  g_object_set_data_full (G_OBJECT (remote), "socket",
                          g_object_ref (g_socket_connection_get_socket (connection)),
                          g_object_unref);
  soup_server_accept_iostream (self->server, stream, local, remote, NULL);
}

static void
handshake_cb (GObject *tls, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GSocketConnection) connection = NULL;

  g_object_get (tls, "base-io-stream", &connection, NULL);
  if (g_tls_connection_handshake_finish (G_TLS_CONNECTION (tls), result, NULL))
    serve (user_data, G_IO_STREAM (tls), connection);
}

/* No client shows a certificate. g_tls_server_connection_new() would load all of the system's for
 * each connection, on the main loop. */
static GIOStream *
wrap_in_tls (RtListener *self, GSocketConnection *connection)
{
  return g_initable_new (g_tls_backend_get_server_connection_type (g_tls_backend_get_default ()),
                         NULL, NULL, "base-io-stream", connection, "certificate", self->certificate,
                         "database", NULL, NULL);
}

static void
accept_cb (GSocket *socket, gpointer user_data)
{
  RtListener *self = user_data;
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GIOStream) tls = NULL;

  make_room (self);
  g_ptr_array_add (self->sockets, g_object_ref (socket));
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  connection = g_socket_connection_factory_create_connection (socket);
  if (self->certificate == NULL)
    serve (self, G_IO_STREAM (connection), connection);
  else
    tls = wrap_in_tls (self, connection);
  if (tls != NULL)
    g_tls_connection_handshake_async (G_TLS_CONNECTION (tls), G_PRIORITY_DEFAULT, self->cancellable,
                                      handshake_cb, self);
}

/* libsoup is about to close the stream, and would block on TLS's goodbye to a slow client. */
static void
wrote_body_cb (SoupServerMessage *message)
{
  g_socket_shutdown (get_socket (message), FALSE, TRUE, NULL);
}

static void
chunk_cb (SoupServerMessage *message, GBytes *chunk, gsize *total)
{
  if ((*total += g_bytes_get_size (chunk)) > MAX_READ_BYTES)
    g_socket_shutdown (get_socket (message), TRUE, TRUE, NULL);
}

static void
started_cb (SoupServer *server, SoupServerMessage *message)
{
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection",
                                "close");
  g_signal_connect (message, "wrote-body", G_CALLBACK (wrote_body_cb), NULL);
  g_signal_connect_data (message, "got-chunk", G_CALLBACK (chunk_cb), g_new0 (gsize, 1),
                         (GClosureNotify) (GCallback) g_free, 0);
}

RtListener *
rt_listener_new (SoupServer *server, GSocket *socket, GTlsCertificate *certificate)
{
  RtListener *self = g_new (RtListener, 1);

  *self = (RtListener){ server, certificate, rt_socket_accept_source_new (socket, accept_cb, self),
                        g_cancellable_new (), g_ptr_array_new_with_free_func (hang_up) };
  g_signal_connect (server, "request-started", G_CALLBACK (started_cb), NULL);
  g_source_attach (self->source, NULL);
  return self;
}

void
rt_listener_free (RtListener *self)
{
  g_source_destroy (self->source);
  g_source_unref (self->source);
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->sockets);
  g_free (self);
}
