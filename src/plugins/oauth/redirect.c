#include "base/error.h"
#include "base/text.h"
#include "plugins/oauth/protocol.h"

#include <glib/gi18n.h>

struct _RtRedirect
{
  GMainContext *context;
  SoupServer *server;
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

static void
request_cb (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
            gpointer user_data)
{
  RtRedirect *self = user_data;
  gboolean is_ours = self->answer == NULL && query != NULL
                     && g_strcmp0 (g_hash_table_lookup (query, "state"), self->state) == 0;
  const char *text = is_ours ? _ ("You can close this tab and go back to ratchet.")
                             : _ ("This is not the sign-in that ratchet waits for.");

  soup_server_message_set_status (message, is_ours ? SOUP_STATUS_OK : SOUP_STATUS_BAD_REQUEST,
                                  NULL);
  soup_server_message_set_response (message, "text/plain; charset=utf-8", SOUP_MEMORY_COPY, text,
                                    strlen (text));
  if (!is_ours)
    return;
  self->answer = g_hash_table_ref (query);
  g_signal_connect_swapped (message, "finished", G_CALLBACK (end_cb), self);
}

RtRedirect *
rt_redirect_new (guint port, GError **error)
{
  g_autoptr (RtRedirect) self = g_new0 (RtRedirect, 1);
  g_autoslist (GUri) addresses = NULL;
  gboolean listens;

  self->context = g_main_context_new ();
  self->state = rt_text_random_hex (32);
  self->server = soup_server_new (NULL, NULL);
  soup_server_add_handler (self->server, "/callback", request_cb, self, NULL);
  g_main_context_push_thread_default (self->context);
  listens = soup_server_listen_local (self->server, port, SOUP_SERVER_LISTEN_IPV4_ONLY, error);
  g_main_context_pop_thread_default (self->context);
  if (!listens)
    return NULL;
  addresses = soup_server_get_uris (self->server);
  self->address = g_strdup_printf (RT_OAUTH_REDIRECT, g_uri_get_port (addresses->data));
  return g_steal_pointer (&self);
}

void
rt_redirect_free (RtRedirect *self)
{
  g_main_context_push_thread_default (self->context);
  soup_server_disconnect (self->server);
  g_object_unref (self->server);
  while (g_main_context_iteration (self->context, FALSE))
    ;
  g_main_context_pop_thread_default (self->context);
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
  g_main_context_push_thread_default (self->context);
  while (!self->over)
    g_main_context_iteration (self->context, TRUE);
  g_main_context_pop_thread_default (self->context);
  g_source_destroy (timeout);
  g_source_destroy (cancelled);
}

char *
rt_redirect_wait (RtRedirect *self, const char *issuer, GCancellable *cancellable, GError **error)
{
  const char *from;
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
  cause = rt_text_summarize (g_hash_table_lookup (self->answer, "error"), 200);
  if (from != NULL && !g_str_equal (from, issuer))
    rt_fail (error, RT_ERROR_REFUSED, _ ("The answer came from another sign-in server"));
  else if (!g_hash_table_contains (self->answer, "code"))
    rt_fail (error, RT_ERROR_REFUSED, _ ("The sign-in was declined: %s"), cause);
  else
    return g_strdup (g_hash_table_lookup (self->answer, "code"));
  return NULL;
}
