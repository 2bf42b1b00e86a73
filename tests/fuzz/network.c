/* What phones, browsers and sign-in servers send. Requests go to the stand-ins below, and the one
 * socket is the target's own, on loopback. */
#include "fuzz.h"

#include "phone/pairing.h"
#include "phone/reach.h"
#include "plugins/oauth/protocol.h"
#include "plugins/sources/web.h"
#include "settings/topic.h"

#include <sys/socket.h>

#define SERVER "https://server.invalid/team/mcp"

static guint next_part;

typeof (rt_web_send) __wrap_rt_web_send;
typeof (rt_oauth_send) __wrap_rt_oauth_send;

GInputStream *
__wrap_rt_web_send (SoupMessage *message, GCancellable *cancellable, GError **error)
{
  g_autofree char *challenge =
      g_strdelimit (g_strdup (fuzz_part (fuzz_input, next_part++)), "\r\n", ' ');

  soup_message_headers_append (soup_message_get_response_headers (message), "WWW-Authenticate",
                               challenge);
  return g_memory_input_stream_new ();
}

JsonObject *
__wrap_rt_oauth_send (SoupMessage *message, const char *const *secrets, GCancellable *cancellable,
                      GError **error)
{
  g_assert_nonnull (message);
  return rt_json_parse_object (fuzz_part (fuzz_input, next_part++), -1, error);
}

/* The challenge, then each document that is asked for. */
static void
fuzz_oauth (const FuzzInput *input)
{
  g_autoptr (JsonObject) server = NULL;

  next_part = 0;
  server = rt_oauth_discover (SERVER, NULL, NULL);
  g_assert_cmpuint (next_part, >, 0);
  if (server == NULL)
    return;
  g_assert_true (rt_oauth_resource_covers (rt_json_string (server, "resource"), SERVER));
  g_assert_cmpstr (g_uri_peek_scheme (rt_json_string (server, "token_endpoint")), ==, "https");
}

static GSocket *
send_request (RtRedirect *redirect, const char *request, gsize length)
{
  g_autoptr (GUri) uri = g_uri_parse (rt_redirect_get_address (redirect), 0, NULL);
  g_autoptr (GSocketAddress) address =
      g_inet_socket_address_new_from_string ("127.0.0.1", g_uri_get_port (uri));
  GSocket *socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);

  /* Closing then leaves no port in use, of which a run would need more than there are. */
  setsockopt (g_socket_get_fd (socket), SOL_SOCKET, SO_LINGER, &(struct linger){ TRUE, 0 },
              sizeof (struct linger));
  g_assert_true (g_socket_connect (socket, address, NULL, NULL));
  g_socket_send (socket, request, length, NULL, NULL);
  return socket;
}

/* No request without the state keeps the right one from being heard. */
static void
fuzz_redirect (const FuzzInput *input)
{
  g_autoptr (RtRedirect) redirect = rt_redirect_new (0, NULL);
  g_autofree char *right = g_strdup_printf ("GET /callback?code=right&state=%s HTTP/1.1\r\n\r\n",
                                            rt_redirect_get_state (redirect));
  g_autoptr (GSocket) stranger = send_request (redirect, input->bytes, input->length);
  g_autoptr (GSocket) browser = send_request (redirect, right, strlen (right));
  g_autofree char *code = rt_redirect_wait (redirect, NULL, NULL, NULL);

  g_assert_cmpstr (code, ==, "right");
}

static void
fuzz_addresses (const FuzzInput *input)
{
  g_autoptr (RtTopic) topic = rt_topic_parse (input->text, NULL);
  g_autoptr (JsonObject) json =
      rt_json_build ("way", rt_json_of_string (input->length % 2 ? "lan" : "local"), "listen",
                     rt_json_of_string (input->text), NULL);
  g_autoptr (RtReach) reach = rt_reach_new (json, NULL);

  if (topic != NULL || rt_web_check_link (input->text, TRUE, NULL))
    {
      g_autoptr (SoupMessage) message =
          soup_message_new ("GET", topic != NULL ? topic->server : input->text);

      g_assert_nonnull (message);
    }
  rt_oauth_resource_covers (input->text, SERVER);
  g_assert_true (
      reach == NULL || reach->way == RT_WAY_LAN
      || g_inet_address_get_is_loopback (g_inet_socket_address_get_address (reach->address)));
}

/* A stranger's Host header, pairing code and token. */
static void
fuzz_phone (const FuzzInput *input)
{
  g_autoptr (JsonObject) json = rt_json_build ("way", rt_json_of_string ("lan"), NULL);
  g_autoptr (RtReach) reach = rt_reach_new (json, NULL);
  g_autoptr (GInetAddress) local = g_inet_address_new_from_string ("192.0.2.7");
  g_autofree char *origin = rt_reach_dup_origin (reach, input->bytes, local);
  g_autofree char *path = g_build_filename (fuzz_folder (), "devices", NULL);
  g_autoptr (RtDevices) devices = rt_devices_new (path);
  g_autoptr (RtPairing) pairing = rt_pairing_new (devices);

  g_assert_true (origin == NULL || g_str_has_prefix (origin, "https://"));
  g_assert_null (rt_devices_recognize (devices, input->bytes));
  rt_pairing_start (pairing, "https://192.0.2.7");
  g_assert_false (
      rt_pairing_claim (pairing, fuzz_part (input, 0), fuzz_part (input, 1), NULL, NULL));
}

const FuzzTarget network_targets[] = {
  { "oauth", fuzz_oauth },
  { "redirect", fuzz_redirect },
  { "addresses", fuzz_addresses },
  { "phone", fuzz_phone },
  { NULL },
};
