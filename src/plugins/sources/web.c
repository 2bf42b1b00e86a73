#include "plugins/sources/web.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define TIMEOUT_SECONDS 30
#define MAX_REDIRECTS 10

gboolean
rt_web_is_loopback (const char *link)
{
  g_autoptr (GUri) uri = g_uri_parse (link, SOUP_HTTP_URI_FLAGS, NULL);
  const char *host = uri != NULL ? g_uri_get_host (uri) : NULL;
  g_autoptr (GInetAddress) address = host != NULL ? g_inet_address_new_from_string (host) : NULL;

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : host != NULL && g_ascii_strcasecmp (host, "localhost") == 0;
}

gboolean
rt_web_check_link (const char *link, gboolean local, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (link, SOUP_HTTP_URI_FLAGS, NULL);
  g_autofree char *shown = rt_text_summarize (link, 200);
  const char *scheme = uri != NULL ? g_uri_get_scheme (uri) : "";
  gboolean loopback = rt_web_is_loopback (link);

  if (uri != NULL && g_uri_get_userinfo (uri) != NULL)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("A link must be a plain https:// address, with no login in it"));
  if (!(g_str_equal (scheme, "https") || (loopback && g_str_equal (scheme, "http"))))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("The address %s is not https://"), shown);
  if (!rt_text_is_host (g_uri_get_host (uri)))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("The address %s names no valid host"), shown);
  return local || !loopback
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("%s is on this PC, but was named from the network"), shown);
}

/* Where a GET has been sent on to, or NULL. */
static char *
find_redirect (SoupMessage *message, const char *link)
{
  const char *location =
      soup_message_headers_get_one (soup_message_get_response_headers (message), "Location");

  if (location == NULL || !SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (message))
      || soup_message_get_method (message) != SOUP_METHOD_GET)
    return NULL;
  return g_uri_resolve_relative (link, location, SOUP_HTTP_URI_FLAGS, NULL);
}

/* GLib's words are "Socket I/O timed out". */
static void
explain_timeout (GError **error)
{
  if (error == NULL || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return;
  g_clear_error (error);
  rt_fail (error, RT_ERROR_FAILED, _ ("The server was silent for %d seconds"), TIMEOUT_SECONDS);
}

static void
stop_cb (gpointer sender, GCancellable *stop)
{
  g_cancellable_cancel (stop);
}

/* libsoup would read the body of a 401, 407 or 421 into memory, with no limit, in case it sends the
 * request again. It can be told not to for the first two, and has to be stopped at the last. */
static GInputStream *
send_once (SoupSession *session, SoupMessage *message, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  gulong following = cancellable != NULL
                         ? g_cancellable_connect (cancellable, G_CALLBACK (stop_cb), stop, NULL)
                         : 0;
  gulong watching = soup_message_add_status_code_handler (
      message, "got-headers", SOUP_STATUS_MISDIRECTED_REQUEST, G_CALLBACK (stop_cb), stop);
  GInputStream *body;

  soup_message_disable_feature (message, SOUP_TYPE_AUTH_MANAGER);
  body = soup_session_send (session, message, stop, error);
  g_signal_handler_disconnect (message, watching);
  g_cancellable_disconnect (cancellable, following);
  if (body != NULL || soup_message_get_status (message) != SOUP_STATUS_MISDIRECTED_REQUEST)
    return body;
  g_clear_error (error);
  return g_memory_input_stream_new ();
}

/* libsoup would follow a redirect before its address could be checked. */
GInputStream *
rt_web_send (SoupMessage *message, GCancellable *cancellable, GError **error)
{
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  for (guint hops = 0; hops <= MAX_REDIRECTS; hops++)
    {
      g_autofree char *link = g_uri_to_string (soup_message_get_uri (message));
      g_autoptr (SoupSession) session = rt_web_new_session (link, TIMEOUT_SECONDS, error);
      g_autoptr (GInputStream) body =
          session != NULL ? send_once (session, message, cancellable, error) : NULL;
      g_autofree char *next = body != NULL ? find_redirect (message, link) : NULL;
      g_autoptr (GUri) uri = NULL;

      if (next == NULL)
        {
          if (body != NULL)
            g_object_set_data_full (G_OBJECT (body), "session", g_steal_pointer (&session),
                                    g_object_unref);
          explain_timeout (error);
          return g_steal_pointer (&body);
        }
      if (g_str_has_prefix (link, "https:") && !g_str_has_prefix (next, "https:"))
        {
          rt_fail (error, RT_ERROR_REFUSED, _ ("It leads on to an address that is not https://"));
          return NULL;
        }
      if (!rt_web_check_link (next, rt_web_is_loopback (link), error))
        return NULL;
      g_clear_object (&body);
      uri = g_uri_parse (next, SOUP_HTTP_URI_FLAGS, NULL);
      soup_message_set_uri (message, uri);
    }
  rt_fail (error, RT_ERROR_FAILED, _ ("It redirects more than %d times"), MAX_REDIRECTS);
  return NULL;
}

void
rt_web_hang_up (GInputStream *body)
{
  g_autoptr (GCancellable) at_once = g_cancellable_new ();

  g_cancellable_cancel (at_once);
  g_input_stream_close (body, at_once, NULL);
}

GInputStream *
rt_web_open (const char *link, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupMessage) message =
      rt_web_check_link (link, TRUE, error) ? soup_message_new ("GET", link) : NULL;
  g_autoptr (GInputStream) body =
      message != NULL ? rt_web_send (message, cancellable, error) : NULL;

  if (body == NULL || SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (message)))
    return g_steal_pointer (&body);
  rt_fail (error, RT_ERROR_FAILED, _ ("The server answered with status %u"),
           soup_message_get_status (message));
  return NULL;
}

/* In whole blocks: libsoup cannot read the end of a chunk into a buffer that is nearly full. */
gboolean
rt_web_copy (GInputStream *from, GOutputStream *to, gsize limit, GChecksum *sum,
             GCancellable *cancellable, GError **error)
{
  guchar block[65536];
  gsize total = 0;
  gssize count;

  while ((count = g_input_stream_read (from, block, sizeof block, cancellable, error)) > 0)
    {
      if ((total += count) > limit)
        {
          g_autofree char *size = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);

          g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                       _ ("It is larger than the limit of %s"), size);
          return FALSE;
        }
      if (sum != NULL)
        g_checksum_update (sum, block, count);
      if (to != NULL && !g_output_stream_write_all (to, block, count, NULL, cancellable, error))
        return FALSE;
    }
  explain_timeout (error);
  return count == 0;
}

GBytes *
rt_web_read (GInputStream *from, gsize limit, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();

  if (!rt_web_copy (from, memory, limit, NULL, cancellable, error)
      || !g_output_stream_close (memory, NULL, error))
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

JsonObject *
rt_web_read_object (GInputStream *from, gsize limit, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = rt_web_read (from, limit, cancellable, error);
  gsize length = 0;
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, &length) : NULL;

  return bytes != NULL ? rt_json_parse_object (length > 0 ? text : "", (gssize) length, error)
                       : NULL;
}
