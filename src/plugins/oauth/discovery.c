/* From an MCP server to its authorization server: RFC 9728, then RFC 8414 or OpenID Connect. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/oauth/protocol.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

/* Splits an address into its origin, and its path without a slash at the end. */
static char *
split (const char *address, char **path)
{
  g_autoptr (GUri) uri = address != NULL ? g_uri_parse (address, SOUP_HTTP_URI_FLAGS, NULL) : NULL;
  g_autofree char *host = NULL;
  const char *whole;

  if (uri == NULL || g_uri_get_host (uri) == NULL)
    return NULL;
  whole = g_uri_get_path (uri);
  host = g_ascii_strdown (g_uri_get_host (uri), -1);
  if (path != NULL)
    *path = g_strndup (whole, strlen (whole) - g_str_has_suffix (whole, "/"));
  return g_uri_join (G_URI_FLAGS_NONE, g_uri_get_scheme (uri), NULL, host, g_uri_get_port (uri), "",
                     NULL, NULL);
}

gboolean
rt_oauth_resource_covers (const char *resource, const char *url)
{
  g_autofree char *above = NULL;
  g_autofree char *path = NULL;
  g_autofree char *theirs = split (resource, &above);
  g_autofree char *ours = split (url, &path);

  return theirs != NULL && g_strcmp0 (theirs, ours) == 0 && g_str_has_prefix (path, above)
         && (path[strlen (above)] == '\0' || path[strlen (above)] == '/');
}

/* What the server says to a caller without a token. It is empty if that is let in. */
static GHashTable *
ask_for_challenge (const char *url, const char *method, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupMessage) message = soup_message_new (method, url);
  g_autoptr (GInputStream) body = NULL;
  const char *header;
  const char *bearer;
  guint status;

  if (method == SOUP_METHOD_POST)
    rt_oauth_set_body (message, "application/json",
                       "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"ping\"}");
  soup_message_headers_replace (soup_message_get_request_headers (message), "Accept",
                                "application/json, text/event-stream");
  if ((body = rt_web_send (message, cancellable, error)) == NULL)
    return NULL;
  rt_web_hang_up (body);

  /* Only a GET follows a redirect, and only a GET is taken by a server of the older SSE transport.
   */
  status = soup_message_get_status (message);
  if (method == SOUP_METHOD_POST
      && (SOUP_STATUS_IS_REDIRECTION (status) || SOUP_STATUS_IS_CLIENT_ERROR (status))
      && status != SOUP_STATUS_UNAUTHORIZED && status != SOUP_STATUS_FORBIDDEN)
    return ask_for_challenge (url, SOUP_METHOD_GET, cancellable, error);
  header = soup_message_headers_get_list (soup_message_get_response_headers (message),
                                          "WWW-Authenticate");
  bearer = header != NULL ? strcasestr (header, "Bearer ") : NULL;
  return soup_header_parse_param_list (bearer != NULL ? bearer + strlen ("Bearer ") : "");
}

/* Sets `fault`, unless it is set, if the server could not say whether it has the document. */
static JsonObject *
fetch_document (const char *link, GCancellable *cancellable, GError **fault)
{
  g_autoptr (SoupMessage) message = soup_message_new ("GET", link);
  g_autoptr (GError) error = NULL;
  JsonObject *document = rt_oauth_send (message, NULL, cancellable, &error);
  guint status = soup_message_get_status (message);

  if (error != NULL && *fault == NULL && (status == 429 || !SOUP_STATUS_IS_CLIENT_ERROR (status)))
    {
      g_autofree char *shown = rt_text_summarize (link, 200);

      g_propagate_prefixed_error (fault, g_steal_pointer (&error), "%s: ", shown);
    }
  return document;
}

/* The first of the `links` whose document has `key`. Takes the links. */
static JsonObject *
fetch_first (char **links, guint count, const char *key, gboolean local, GCancellable *cancellable,
             GError **fault)
{
  JsonObject *found = NULL;

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *link = links[i];
      g_autoptr (JsonObject) document =
          found == NULL && link != NULL && rt_web_check_link (link, local, NULL)
              ? fetch_document (link, cancellable, fault)
              : NULL;

      if (rt_json_member (document, key) != NULL)
        found = g_steal_pointer (&document);
    }
  return found;
}

static JsonObject *
fetch_resource (const char *url, const char *named, GCancellable *cancellable, GError **fault)
{
  g_autofree char *path = NULL;
  g_autofree char *origin = split (url, &path);
  char *links[] = { g_strdup (named),
                    g_strconcat (origin, "/.well-known/oauth-protected-resource", path, NULL),
                    g_strconcat (origin, "/.well-known/oauth-protected-resource", NULL) };

  return fetch_first (links, G_N_ELEMENTS (links), "resource", rt_web_is_loopback (url),
                      cancellable, fault);
}

static JsonObject *
fetch_server (const char *issuer, GCancellable *cancellable, GError **fault)
{
  g_autofree char *path = NULL;
  g_autofree char *origin = split (issuer, &path);
  char *links[] = { g_strconcat (origin, "/.well-known/oauth-authorization-server", path, NULL),
                    g_strconcat (origin, "/.well-known/openid-configuration", path, NULL),
                    g_strconcat (origin, path, "/.well-known/openid-configuration", NULL) };

  return fetch_first (links, G_N_ELEMENTS (links), "token_endpoint", TRUE, cancellable, fault);
}

static gboolean
check_server (JsonObject *server, const char *issuer, gboolean local, GError **error)
{
  static const char *const endpoints[] = { "authorization_endpoint", "token_endpoint",
                                           "registration_endpoint", "revocation_endpoint" };
  g_autofree char *expected = split (issuer, NULL);
  const char *named = rt_json_string (server, "issuer");
  g_auto (GStrv) methods =
      rt_json_dup_strv (rt_json_array (server, "code_challenge_methods_supported"));

  if (rt_json_string (server, endpoints[0]) == NULL
      || rt_json_string (server, endpoints[1]) == NULL)
    return rt_fail (error, RT_ERROR_FAILED,
                    _ ("It offers no OAuth sign-in: none is described at %s"), expected);

  /* The path counts too, since it tells the tenants of one host apart. */
  if (!rt_oauth_resource_covers (named, issuer) || !rt_oauth_resource_covers (issuer, named))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Its sign-in server %s claims to be another"),
                    expected);
  for (guint i = 0; i < G_N_ELEMENTS (endpoints); i++)
    if (rt_json_string (server, endpoints[i]) != NULL
        && !rt_web_check_link (rt_json_string (server, endpoints[i]), local, error))
      return FALSE;
  return g_strv_contains ((const char *const *) methods, "S256")
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("Its sign-in server does not offer PKCE, so signing in would not be safe"));
}

/* Without offline_access, a server that knows that scope gives no refresh token. */
static JsonNode *
choose_scope (const char *challenged, JsonObject *resource, JsonObject *server)
{
  g_auto (GStrv) listed = rt_json_dup_strv (rt_json_array (resource, "scopes_supported"));
  g_auto (GStrv) known = rt_json_dup_strv (rt_json_array (server, "scopes_supported"));
  g_autofree char *joined = g_strjoinv (" ", listed);
  g_autoptr (GString) scope = g_string_new (challenged != NULL ? challenged : joined);

  if (scope->len > 0 && g_strv_contains ((const char *const *) known, "offline_access")
      && strstr (scope->str, "offline_access") == NULL)
    g_string_append (scope, " offline_access");
  return rt_json_of_string (scope->len > 0 ? scope->str : NULL);
}

JsonObject *
rt_oauth_discover (const char *url, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) challenge =
      rt_web_check_link (url, TRUE, error)
          ? ask_for_challenge (url, SOUP_METHOD_POST, cancellable, error)
          : NULL;
  g_autofree char *origin = split (url, NULL);
  g_autoptr (JsonObject) resource = NULL;
  g_autoptr (JsonObject) server = NULL;
  g_autoptr (GError) fault = NULL;
  g_autofree char *canonical = g_strndup (url, strcspn (url, "#"));
  gboolean local = rt_web_is_loopback (url);
  const char *issuer;

  if (challenge == NULL)
    return NULL;
  resource = fetch_resource (url, g_hash_table_lookup (challenge, "resource_metadata"), cancellable,
                             &fault);

  /* Else a server could get hold of the owner's token for another one. */
  if (resource != NULL && !rt_oauth_resource_covers (rt_json_string (resource, "resource"), url))
    {
      rt_fail (error, RT_ERROR_REFUSED, _ ("It asks for a sign-in to another server than itself"));
      return NULL;
    }

  /* Servers from before RFC 9728 sign in at their own origin. */
  issuer = rt_json_string_at (rt_json_array (resource, "authorization_servers"), 0);
  issuer = issuer != NULL ? issuer : origin;
  if (!rt_web_check_link (issuer, local, error))
    return NULL;
  server = fetch_server (issuer, cancellable, &fault);
  if (server == NULL && fault != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  if (!check_server (server, issuer, local, error))
    return NULL;
  json_object_set_string_member (
      server, "resource", resource != NULL ? rt_json_string (resource, "resource") : canonical);
  json_object_set_member (
      server, "scope", choose_scope (g_hash_table_lookup (challenge, "scope"), resource, server));
  return g_steal_pointer (&server);
}
