#include "phone/ntfy.h"

#include "base/error.h"
#include "plugins/sources/web.h"
#include "settings/topic.h"

#include <glib/gi18n.h>

#define TIMEOUT_SECONDS 20
#define TOO_MANY_REQUESTS 429

gboolean
rt_ntfy_is_clearing (JsonObject *alert)
{
  return !json_object_has_member (alert, "message");
}

static SoupMessage *
build_message (const RtTopic *topic, JsonObject *alert)
{
  g_autoptr (JsonObject) whole = rt_json_copy (alert);
  g_autoptr (GBytes) body = NULL;
  SoupMessage *message;
  char *text;

  if (rt_ntfy_is_clearing (alert))
    {
      g_autofree char *url = g_strdup_printf ("%s%s/%s/clear", topic->server, topic->name,
                                              rt_json_string (alert, "sequence_id"));

      return soup_message_new (SOUP_METHOD_PUT, url);
    }
  json_object_set_string_member (whole, "topic", topic->name);
  text = rt_json_print_object (whole, FALSE);
  body = g_bytes_new_take (text, strlen (text));
  message = soup_message_new (SOUP_METHOD_POST, topic->server);
  soup_message_set_request_body_from_bytes (message, "application/json", body);
  return message;
}

static GError *
explain_status (guint status)
{
  const char *why = soup_status_get_phrase (status);

  if (status == TOO_MANY_REQUESTS)
    why = _ ("too many messages, at once or for today");
  else if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN)
    why = _ ("it wants a login that may write to this topic, as in https://:TOKEN@HOST/TOPIC");
  return g_error_new (RT_ERROR,
                      status == TOO_MANY_REQUESTS || SOUP_STATUS_IS_SERVER_ERROR (status)
                          ? RT_ERROR_FAILED
                          : RT_ERROR_REFUSED,
                      _ ("The ntfy server answered %u (%s)"), status, why);
}

/* Else libsoup reads the whole body first. It is not done earlier, since a proxy may want a login.
 */
static void
unauthorized_cb (SoupMessage *message)
{
  soup_message_disable_feature (message, SOUP_TYPE_AUTH_MANAGER);
}

/* After soup_session_send_async(), an HTTP/2 connection would still be closing when its session
 * goes. */
static void
send_thread (GTask *task, gpointer source, gpointer message, GCancellable *cancellable)
{
  g_autofree char *link = g_uri_to_string (soup_message_get_uri (message));
  g_autoptr (GError) error = NULL;
  g_autoptr (SoupSession) session = rt_web_new_session (link, TIMEOUT_SECONDS, &error);
  g_autoptr (GInputStream) body =
      session != NULL ? soup_session_send (session, message, cancellable, &error) : NULL;
  guint status = soup_message_get_status (message);

  if (body != NULL)
    rt_web_hang_up (body);
  if (session == NULL)
    g_task_return_new_error (task, RT_ERROR, RT_ERROR_REFUSED, "%s", error->message);
  else if (body != NULL && SOUP_STATUS_IS_SUCCESSFUL (status))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, g_steal_pointer (&error) ?: explain_status (status));
}

void
rt_ntfy_send_async (const char *url, JsonObject *alert, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GError) error = NULL;
  g_autoptr (RtTopic) topic = rt_topic_parse (url, &error);
  SoupMessage *message;

  if (topic == NULL)
    {
      g_task_return_new_error (task, RT_ERROR, RT_ERROR_REFUSED, "%s", error->message);
      return;
    }
  message = build_message (topic, alert);
  g_task_set_task_data (task, message, g_object_unref);
  soup_message_add_status_code_handler (message, "got-headers", SOUP_STATUS_UNAUTHORIZED,
                                        G_CALLBACK (unauthorized_cb), NULL);

  /* The topic is a password, and goes only where the owner said. */
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  if (topic->authorization != NULL)
    soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization",
                                  topic->authorization);
  g_task_run_in_thread (task, send_thread);
}

gboolean
rt_ntfy_send_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
