#include "base/error.h"
#include "base/text.h"
#include "plugins/host/secrets.h"
#include "plugins/oauth/protocol.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

#define MAX_ANSWER_BYTES ((gsize) 256 * 1024)

void
rt_oauth_set_body (SoupMessage *message, const char *type, const char *text)
{
  g_autoptr (GBytes) body = g_bytes_new (text, strlen (text));

  soup_message_set_request_body_from_bytes (message, type, body);
}

/* Some servers quote the token that they refuse, and their words go to the log. */
static char *
describe_refusal (JsonObject *answer, const char *const *secrets)
{
  g_autofree char *said = g_strjoin (": ", rt_json_string (answer, "error"),
                                     rt_json_string (answer, "error_description"), NULL);
  g_autoptr (GString) text = g_string_new (said);

  for (guint i = 0; secrets != NULL && secrets[i] != NULL; i++)
    rt_secret_blank_out (text, secrets[i]);
  return rt_text_summarize (text->str, 300);
}

JsonObject *
rt_oauth_send (SoupMessage *message, const char *const *secrets, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GInputStream) body = NULL;
  g_autoptr (JsonObject) answer = NULL;
  g_autoptr (GError) unread = NULL;
  g_autofree char *shown = NULL;
  guint status;

  soup_message_headers_replace (soup_message_get_request_headers (message), "Accept",
                                "application/json");
  if ((body = rt_web_send (message, cancellable, error)) == NULL)
    return NULL;
  answer = rt_web_read_object (body, MAX_ANSWER_BYTES, cancellable, &unread);
  status = soup_message_get_status (message);
  if (g_error_matches (unread, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE)
      && SOUP_STATUS_IS_SUCCESSFUL (status))
    {
      rt_fail (error, RT_ERROR_FAILED, _ ("The server’s answer is larger than 256 KiB"));
      return NULL;
    }

  /* Some servers refuse with status 200. */
  if (rt_json_string (answer, "error") == NULL && SOUP_STATUS_IS_SUCCESSFUL (status))
    return answer != NULL ? g_steal_pointer (&answer) : json_object_new ();

  /* Only a refusal ends a sign-in, so a passing fault must not count as one. */
  if (rt_json_string (answer, "error") == NULL || SOUP_STATUS_IS_SERVER_ERROR (status)
      || status == 429 || rt_json_string_is (answer, "error", "temporarily_unavailable")
      || rt_json_string_is (answer, "error", "server_error"))
    {
      rt_fail (error, RT_ERROR_FAILED, _ ("The server answered with status %u"), status);
      return NULL;
    }
  shown = describe_refusal (answer, secrets);
  rt_fail (error, RT_ERROR_REFUSED, _ ("The server refused: %s"), shown);
  return NULL;
}
