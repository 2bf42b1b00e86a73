/* Not a SoupServer, which in libsoup 3.2 leaks each connection. */
#include "base/error.h"
#include "base/socket.h"
#include "base/text.h"
#include "plugins/oauth/protocol.h"

#include <glib/gi18n.h>

#define MAX_REQUEST_BYTES 65536

struct _RtRedirect
{
  GMainContext *context;
  char *address;
  char *state;
  GHashTable *answer; /* The query that came with the state. */
  gboolean over;
};

static gboolean
end_cb (gpointer self)
{
  ((RtRedirect *) self)->over = TRUE;
  return G_SOURCE_REMOVE;
}

static gboolean
cancelled_cb (GCancellable *cancellable, gpointer self)
{
  return end_cb (self);
}

/* The query of a request for the redirect address, or NULL. */
static GHashTable *
parse_query (const GString *request)
{
  g_autoptr (SoupMessageHeaders) headers = soup_message_headers_new (SOUP_MESSAGE_HEADERS_REQUEST);
  g_autofree char *path = NULL;

  if (soup_headers_parse_request (request->str, (int) request->len, headers, NULL, &path, NULL)
          != SOUP_STATUS_OK
      || !g_str_has_prefix (path, "/callback?"))
    return NULL;
  return g_uri_parse_params (strchr (path, '?') + 1, -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
}

static void
respond (RtRedirect *self, GSocket *socket, const GString *request)
{
  g_autoptr (GHashTable) query = parse_query (request);
  gboolean is_ours = self->answer == NULL && query != NULL
                     && g_strcmp0 (g_hash_table_lookup (query, "state"), self->state) == 0;
  g_autofree char *response = g_strdup_printf (
      "HTTP/1.1 %s\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n%s\n",
      is_ours ? "200 OK" : "400 Bad Request",
      is_ours ? _ ("You can close this tab and go back to ratchet.")
              : _ ("This is not the sign-in that ratchet waits for."));

  g_socket_send (socket, response, strlen (response), NULL, NULL);
  if (!is_ours)
    return;
  self->answer = g_steal_pointer (&query);
  self->over = TRUE;
}

static gboolean
readable_cb (GSocket *socket, GIOCondition condition, gpointer self)
{
  GString *request = g_object_get_data (G_OBJECT (socket), "request");
  char block[4096];
  gssize count = g_socket_receive (socket, block, sizeof block, NULL, NULL);

  if (count <= 0 || g_string_append_len (request, block, count)->len > MAX_REQUEST_BYTES)
    return G_SOURCE_REMOVE;
  if (strstr (request->str, "\r\n\r\n") == NULL)
    return G_SOURCE_CONTINUE;
  respond (self, socket, request);
  return G_SOURCE_REMOVE;
}

static void
request_free (gpointer request)
{
  g_string_free (request, TRUE);
}

/* Browsers also open connections that they never use. */
static void
incoming_cb (GSocket *socket, gpointer user_data)
{
  RtRedirect *self = user_data;
  g_autoptr (GSource) source = g_socket_create_source (socket, G_IO_IN, NULL);

  /* The source holds the socket, and closes it when it goes. */
  g_object_set_data_full (G_OBJECT (socket), "request", g_string_new (NULL), request_free);
  g_socket_set_blocking (socket, FALSE);
  g_source_set_callback (source, G_SOURCE_FUNC (readable_cb), self, NULL);
  g_source_attach (source, self->context);
}

RtRedirect *
rt_redirect_new (guint port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  g_autoptr (GSocket) listener =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSource) accepting = NULL;
  RtRedirect *self;

  if (listener == NULL || !g_socket_bind (listener, wanted, TRUE, error)
      || !g_socket_listen (listener, error)
      || (bound = g_socket_get_local_address (listener, error)) == NULL)
    return NULL;
  self = g_new0 (RtRedirect, 1);
  self->context = g_main_context_new ();
  self->state = rt_text_random_hex (32);
  self->address = g_strdup_printf (RT_OAUTH_REDIRECT,
                                   g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  accepting = rt_socket_accept_source_new (listener, incoming_cb, self);
  g_source_attach (accepting, self->context);
  return self;
}

void
rt_redirect_free (RtRedirect *self)
{
  g_main_context_unref (self->context);
  g_clear_pointer (&self->answer, g_hash_table_unref);
  g_free (self->address);
  g_free (self->state);
  g_free (self);
}

const char *
rt_redirect_get_address (RtRedirect *self)
{
  return self->address;
}

const char *
rt_redirect_get_state (RtRedirect *self)
{
  return self->state;
}

static void
run_until_over (RtRedirect *self, GCancellable *cancellable)
{
  g_autoptr (GSource) timeout = g_timeout_source_new_seconds (RT_OAUTH_WAIT_SECONDS);
  g_autoptr (GSource) cancelled = g_cancellable_source_new (cancellable);

  g_source_set_callback (timeout, end_cb, self, NULL);
  g_source_set_callback (cancelled, G_SOURCE_FUNC (cancelled_cb), self, NULL);
  g_source_attach (timeout, self->context);
  g_source_attach (cancelled, self->context);
  while (!self->over)
    g_main_context_iteration (self->context, TRUE);
}

char *
rt_redirect_wait (RtRedirect *self, JsonObject *server, GCancellable *cancellable, GError **error)
{
  const char *from;
  g_autofree char *said = NULL;
  g_autofree char *cause = NULL;

  run_until_over (self, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (self->answer == NULL)
    {
      rt_fail (error, RT_ERROR_FAILED, _ ("Nobody signed in within 10 minutes. Connect again."));
      return NULL;
    }
  from = g_hash_table_lookup (self->answer, "iss");
  said = g_strjoin (": ", g_hash_table_lookup (self->answer, "error"),
                    g_hash_table_lookup (self->answer, "error_description"), NULL);
  cause = rt_text_summarize (said, 200);

  /* RFC 9207: a server that promises to name itself must do so. */
  if (from != NULL ? !rt_json_string_is (server, "issuer", from)
                   : rt_json_bool (server, "authorization_response_iss_parameter_supported"))
    rt_fail (error, RT_ERROR_REFUSED, _ ("The answer came from another sign-in server"));
  else if (!g_hash_table_contains (self->answer, "code"))
    rt_fail (error, RT_ERROR_REFUSED, _ ("The sign-in was declined: %s"), cause);
  else
    return g_strdup (g_hash_table_lookup (self->answer, "code"));
  return NULL;
}
