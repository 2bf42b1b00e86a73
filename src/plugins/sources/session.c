/* A session that gets out as the owner's git, npm and Claude Code do. GNOME's own resolver would
 * pass the proxy variables over, and libproxy would send this PC's addresses to the proxy too. */
#include "plugins/sources/web.h"

#include "base/sandbox.h"
#include "base/text.h"
#include "process/environment.h"

/* The first of these variables that has a value. */
static char *
read_first (const char *const *names)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *value = rt_environment_get (names[i]);

      if (!rt_text_is_blank (value))
        return g_strstrip (g_steal_pointer (&value));
    }
  return NULL;
}

static char *
read_proxy (const char *link)
{
  g_autofree char *proxy = read_first (
      g_str_has_prefix (link, "https:")
          ? (const char *[]){ "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", NULL }
          : (const char *[]){ "http_proxy", "all_proxy", "ALL_PROXY", NULL });
  g_autoptr (GString) address = g_string_new (proxy);

  if (strstr (address->str, "://") == NULL)
    g_string_prepend (address, "http://");

  /* GLib's socks5 is what curl calls socks5h: the proxy looks the name up. */
  g_string_replace (address, "socks5h://", "socks5://", 1);
  return proxy != NULL && g_uri_is_valid (address->str, G_URI_FLAGS_NONE, NULL)
             ? g_strdup (address->str)
             : NULL;
}

static GProxyResolver *
choose_resolver (const char *link)
{
  g_autofree char *proxy = read_proxy (link);
  g_autofree char *listed = read_first ((const char *[]){ "no_proxy", "NO_PROXY", NULL });
  g_auto (GStrv) direct = g_regex_split_simple ("[, ]+", listed ?: "", G_REGEX_RAW, 0);

  if (rt_web_is_loopback (link) || g_strcmp0 (listed, "*") == 0)
    return g_simple_proxy_resolver_new (NULL, NULL);
  return proxy != NULL ? g_simple_proxy_resolver_new (proxy, direct)
                       : g_object_ref (g_proxy_resolver_get_default ());
}

SoupSession *
rt_web_new_session (const char *link, guint timeout_seconds, GError **error)
{
  g_autofree char *named = read_first ((const char *[]){ "SSL_CERT_FILE", NULL });
  g_autofree char *path = named != NULL && g_str_has_prefix (link, "https:")
                              ? g_canonicalize_filename (named, NULL)
                              : NULL;
  g_autofree char *certificates = path != NULL ? rt_sandbox_map_host_path (path) : NULL;
  g_autoptr (GProxyResolver) resolver = choose_resolver (link);
  g_autoptr (GTlsDatabase) database = NULL;
  SoupSession *session;

  if (certificates != NULL && (database = g_tls_file_database_new (certificates, error)) == NULL)
    {
      g_prefix_error (error, "SSL_CERT_FILE: ");
      return NULL;
    }
  session = soup_session_new_with_options ("timeout", timeout_seconds, "proxy-resolver", resolver,
                                           "user-agent", "ratchet/" PACKAGE_VERSION, NULL);
  if (database != NULL)
    soup_session_set_tls_database (session, database);
  return session;
}
