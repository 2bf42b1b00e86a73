#include "plugins/parts/probe.h"

#include <libsoup/soup.h>

#define TIMEOUT_SECONDS 2

static void
sent_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GInputStream) body = soup_session_send_finish (SOUP_SESSION (session), result, NULL);
  SoupMessage *message = soup_session_get_async_result_message (SOUP_SESSION (session), result);
  gboolean answered =
      body != NULL && !SOUP_STATUS_IS_SERVER_ERROR (soup_message_get_status (message));

  /* Hangs up, rather than read a body that may never end. */
  soup_session_abort (SOUP_SESSION (session));
  g_task_return_boolean (task, answered);
}

void
rt_probe_async (GUri *uri, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer user_data)
{
  g_autoptr (GProxyResolver) direct = g_simple_proxy_resolver_new (NULL, NULL);
  SoupSession *session =
      soup_session_new_with_options ("proxy-resolver", direct, "timeout", TIMEOUT_SECONDS, NULL);
  g_autoptr (SoupMessage) message = soup_message_new_from_uri ("GET", uri);
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, session, g_object_unref);

  /* Else libsoup reads the whole body of a 401 first. */
  soup_message_disable_feature (message, SOUP_TYPE_AUTH_MANAGER);
  soup_message_set_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  soup_session_send_async (session, message, G_PRIORITY_DEFAULT, cancellable, sent_cb, task);
}

gboolean
rt_probe_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
