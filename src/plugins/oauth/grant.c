/* Getting, renewing and ending tokens. */
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "plugins/oauth/protocol.h"

#include <glib/gi18n.h>

#define MAX_MARGIN_MS (5 * 60 * 1000)
#define MAX_LIFE_SECONDS (10.0 * 365 * 24 * 60 * 60)

/* Adds a field to a form or query, unless its value is NULL. */
static void
add_field (GString *form, const char *name, const char *value)
{
  if (value == NULL)
    return;
  g_string_append_printf (form, "%s%s=", form->len > 0 ? "&" : "", name);
  g_string_append_uri_escaped (form, value, NULL, FALSE);
}

static void
add_basic_login (SoupMessage *message, const char *id, const char *secret)
{
  g_autofree char *user = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *password = g_uri_escape_string (secret, NULL, FALSE);
  g_autofree char *login = g_strconcat (user, ":", password, NULL);
  g_autofree char *encoded = g_base64_encode ((guchar *) login, strlen (login));
  g_autofree char *header = g_strconcat ("Basic ", encoded, NULL);

  soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization",
                                header);
}

/* Posts `form` to one of the grant's endpoints, as its client. */
static JsonObject *
post (JsonObject *grant, const char *endpoint, GString *form, GCancellable *cancellable,
      GError **error)
{
  g_autoptr (SoupMessage) message = soup_message_new ("POST", rt_json_string (grant, endpoint));
  const char *id = rt_json_string (rt_json_object (grant, "client"), "id");
  const char *secret = rt_json_string (rt_json_object (grant, "client"), "secret");
  const char *secrets[] = { secret ?: "", rt_json_string (grant, "refreshToken") ?: "",
                            rt_json_string (grant, "accessToken"), NULL };

  add_field (form, "client_id", id);
  if (secret != NULL && rt_json_string_is (grant, "authMethod", "client_secret_basic"))
    add_basic_login (message, id, secret);
  else
    add_field (form, "client_secret", secret);
  rt_oauth_set_body (message, "application/x-www-form-urlencoded", form->str);
  return rt_oauth_send (message, secrets, cancellable, error);
}

/* It goes into a header. */
static gboolean
is_token (const char *text)
{
  for (const char *c = text; c != NULL && *c != '\0'; c++)
    if (!g_ascii_isgraph (*c))
      return FALSE;
  return !rt_text_is_blank (text);
}

/* Both are 0 if its life is not known. Some servers give the number as a string. */
static void
note_times (JsonObject *grant, JsonObject *tokens)
{
  const char *text = rt_json_string (tokens, "expires_in");
  double seconds =
      text != NULL ? g_ascii_strtod (text, NULL) : rt_json_double (tokens, "expires_in");
  gint64 life = seconds > 0 ? (gint64) (MIN (seconds, MAX_LIFE_SECONDS) * 1000) : 0;
  gint64 end = life > 0 ? rt_clock_now () + life : 0;

  json_object_set_int_member (grant, "endsAt", end);
  json_object_set_int_member (grant, "renewAt", end - MIN (life / 4, MAX_MARGIN_MS));
}

static gboolean
fetch_tokens (JsonObject *grant, GString *form, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) tokens = NULL;

  add_field (form, "resource", rt_json_string (grant, "resource"));
  if ((tokens = post (grant, "tokenEndpoint", form, cancellable, error)) == NULL)
    return FALSE;
  if (!is_token (rt_json_string (tokens, "access_token")))
    return rt_fail (error, RT_ERROR_INVALID, _ ("The server’s answer holds no usable token"));
  json_object_set_string_member (grant, "accessToken", rt_json_string (tokens, "access_token"));
  note_times (grant, tokens);
  if (!rt_text_is_blank (rt_json_string (tokens, "refresh_token")))
    json_object_set_string_member (grant, "refreshToken", rt_json_string (tokens, "refresh_token"));
  return TRUE;
}

static gboolean
offers_method (JsonObject *server, const char *method)
{
  g_auto (GStrv) methods =
      rt_json_dup_strv (rt_json_array (server, "token_endpoint_auth_methods_supported"));

  return g_strv_contains ((const char *const *) methods, method);
}

static JsonObject *
ask_to_register (JsonObject *server, const char *redirect, const char *method,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupMessage) message =
      soup_message_new ("POST", rt_json_string (server, "registration_endpoint"));
  g_autoptr (JsonObject) wish = rt_json_build (
      "client_name", rt_json_of_string ("ratchet"), "application_type",
      rt_json_of_string ("native"), "redirect_uris",
      rt_json_of_strv ((const char *[]){ redirect, NULL }), "grant_types",
      rt_json_of_strv ((const char *[]){ "authorization_code", "refresh_token", NULL }),
      "response_types", rt_json_of_strv ((const char *[]){ "code", NULL }),
      "token_endpoint_auth_method", rt_json_of_string (method), "scope",
      rt_json_of_string (rt_json_string (server, "scope")), NULL);
  g_autofree char *text = rt_json_print_object (wish, FALSE);

  rt_oauth_set_body (message, "application/json", text);
  return rt_oauth_send (message, NULL, cancellable, error);
}

/* A client with no secret comes first: many servers take one without saying so, and a secret can
 * run out. */
static JsonObject *
register_client (JsonObject *server, const char *redirect, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonObject) client = ask_to_register (server, redirect, "none", cancellable, &cause);

  if (g_error_matches (cause, RT_ERROR, RT_ERROR_REFUSED) && !offers_method (server, "none"))
    {
      g_clear_error (&cause);
      client =
          ask_to_register (server, redirect,
                           offers_method (server, "client_secret_post") ? "client_secret_post"
                                                                        : "client_secret_basic",
                           cancellable, &cause);
    }
  if (rt_json_string (client, "client_id") != NULL)
    return rt_json_build (
        "id", rt_json_of_string (rt_json_string (client, "client_id")), "secret",
        rt_json_of_string (rt_json_string (client, "client_secret")), "authMethod",
        rt_json_of_string (rt_json_string (client, "token_endpoint_auth_method")), NULL);
  rt_fail (error, RT_ERROR_SETUP,
           _ ("ratchet could not register itself, so it needs a client that you register. %s"),
           cause != NULL ? cause->message : "");
  return NULL;
}

/* The owner's secret goes only to the server that it was given for. */
static JsonObject *
find_own_client (const RtGrantRequest *request, JsonObject *server)
{
  JsonObject *last = rt_json_object (request->previous, "client");
  const char *issuer = rt_json_string (request->previous, "issuer");

  if (request->client != NULL)
    return request->client;
  return rt_json_bool (last, "isOwn")
                 && (issuer == NULL || rt_json_string_is (server, "issuer", issuer))
                 && rt_json_string_is (request->previous, "tokenEndpoint",
                                       rt_json_string (server, "token_endpoint"))
             ? last
             : NULL;
}

/* Takes `client`. */
static JsonObject *
start_grant (const char *url, JsonObject *server, JsonObject *client)
{
  /* A server that has registered a client for one method may refuse the other. */
  gboolean posts = offers_method (server, "client_secret_post")
                       ? !rt_json_string_is (client, "authMethod", "client_secret_basic")
                       : rt_json_string_is (client, "authMethod", "client_secret_post");

  return rt_json_build (
      "url", rt_json_of_string (url), "issuer",
      rt_json_of_string (rt_json_string (server, "issuer")), "resource",
      rt_json_of_string (rt_json_string (server, "resource")), "tokenEndpoint",
      rt_json_of_string (rt_json_string (server, "token_endpoint")), "revocationEndpoint",
      rt_json_of_string (rt_json_string (server, "revocation_endpoint")), "authMethod",
      rt_json_of_string (posts ? "client_secret_post" : "client_secret_basic"), "client",
      rt_json_take_object (client), NULL);
}

/* PKCE's S256: the digest in base64url, unpadded. */
static char *
derive_challenge (const char *verifier)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize length = sizeof digest;
  char *challenge;

  g_checksum_update (sum, (const guchar *) verifier, -1);
  g_checksum_get_digest (sum, digest, &length);
  challenge = g_base64_encode (digest, length);
  challenge[strcspn (challenge, "=")] = '\0';
  return g_strdelimit (g_strdelimit (challenge, "+", '-'), "/", '_');
}

static char *
build_address (JsonObject *server, JsonObject *grant, RtRedirect *redirect, const char *verifier)
{
  g_autoptr (GUri) endpoint =
      g_uri_parse (rt_json_string (server, "authorization_endpoint"), SOUP_HTTP_URI_FLAGS, NULL);
  g_autoptr (GString) query = g_string_new (g_uri_get_query (endpoint));
  g_autofree char *challenge = derive_challenge (verifier);
  const char *scope = rt_json_string (server, "scope");
  g_autoptr (GUri) address = NULL;

  add_field (query, "response_type", "code");
  add_field (query, "client_id", rt_json_string (rt_json_object (grant, "client"), "id"));
  add_field (query, "redirect_uri", rt_redirect_get_address (redirect));
  add_field (query, "state", rt_redirect_get_state (redirect));
  add_field (query, "code_challenge", challenge);
  add_field (query, "code_challenge_method", "S256");
  add_field (query, "resource", rt_json_string (server, "resource"));
  add_field (query, "scope", scope);

  /* Without this, OpenID Connect has a server pass that scope over. */
  if (scope != NULL && strstr (scope, "offline_access") != NULL)
    add_field (query, "prompt", "consent");
  address = soup_uri_copy (endpoint, SOUP_URI_QUERY, query->str, SOUP_URI_NONE);
  return g_uri_to_string (address);
}

static gboolean
authorize (const RtGrantRequest *request, JsonObject *server, JsonObject *grant,
           RtRedirect *redirect, GCancellable *cancellable, GError **error)
{
  g_autofree char *verifier = rt_text_random_hex (64);
  g_autofree char *address = build_address (server, grant, redirect, verifier);
  g_autoptr (GString) form = g_string_new ("grant_type=authorization_code");
  g_autofree char *code = NULL;

  request->open (address, request->user_data);
  code = rt_redirect_wait (redirect, server, cancellable, error);
  add_field (form, "code", code);
  add_field (form, "code_verifier", verifier);
  add_field (form, "redirect_uri", rt_redirect_get_address (redirect));
  return code != NULL && fetch_tokens (grant, form, cancellable, error);
}

JsonObject *
rt_grant_obtain (const RtGrantRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) server = rt_oauth_discover (request->url, cancellable, error);
  JsonObject *own = server != NULL ? find_own_client (request, server) : NULL;
  g_autoptr (RtRedirect) redirect = NULL;
  g_autoptr (JsonObject) grant = NULL;
  JsonObject *client;

  if (server == NULL)
    return NULL;
  if (own == NULL
      && (request->needs_client || rt_json_string (server, "registration_endpoint") == NULL))
    {
      rt_fail (error, RT_ERROR_SETUP, _ ("It needs a client that you register with its provider."));
      return NULL;
    }
  if ((redirect = rt_redirect_new (rt_json_int (own, "port"), error)) == NULL)
    return NULL;
  client = own != NULL
               ? json_object_ref (own)
               : register_client (server, rt_redirect_get_address (redirect), cancellable, error);
  grant = client != NULL ? start_grant (request->url, server, client) : NULL;
  return grant != NULL && authorize (request, server, grant, redirect, cancellable, error)
             ? g_steal_pointer (&grant)
             : NULL;
}

gboolean
rt_grant_renew (JsonObject *grant, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) form = g_string_new ("grant_type=refresh_token");

  if (rt_json_string (grant, "refreshToken") == NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Its token has run out, and cannot be renewed"));
  add_field (form, "refresh_token", rt_json_string (grant, "refreshToken"));
  return fetch_tokens (grant, form, cancellable, error);
}

static gboolean
revoke_token (JsonObject *grant, const char *token, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) form = g_string_new (NULL);
  g_autoptr (JsonObject) answer = NULL;

  add_field (form, "token", token);
  return token == NULL
         || (answer = post (grant, "revocationEndpoint", form, cancellable, error)) != NULL;
}

/* Revoking the refresh token need not end the access token, so that is named too. A server may
 * refuse this second request: RFC 7009 requires only the first. */
gboolean
rt_grant_revoke (JsonObject *grant, GCancellable *cancellable, GError **error)
{
  const char *refresh = rt_json_string (grant, "refreshToken");
  const char *access = rt_json_string (grant, "accessToken");

  if (rt_json_string (grant, "revocationEndpoint") == NULL)
    return TRUE;
  if (!revoke_token (grant, refresh ?: access, cancellable, error))
    return FALSE;
  if (refresh != NULL)
    revoke_token (grant, access, cancellable, NULL);
  return TRUE;
}
