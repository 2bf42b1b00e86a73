#include "plugins/oauth/sign-in.h"

#include "base/error.h"
#include "base/problems.h"
#include "plugins/host/host.h"
#include "plugins/oauth/protocol.h"
#include "plugins/oauth/stored.h"
#include "plugins/oauth/tokens.h"

#include <glib/gi18n.h>

typedef struct
{
  RtTokensPart *part;
  char *server;
  char *url;
  RtGrantRequest request;
  GCancellable *cancellable; /* Cancelled by the caller, a later Connect, or the part's end. */
  RtConnectOpenFunc open;    /* NULL once it is over. */
  gpointer user_data;
  char *address;
  JsonObject *replaced; /* The grant that is no longer needed, or NULL. */
} Connect;

static RtTokensPart *
find_part (RtPlugin *self)
{
  return rt_plugin_find_part (self, rt_tokens_part_get_type ());
}

static GCancellable *
find_connecting (RtTokensPart *part, const char *server)
{
  return part != NULL ? g_hash_table_lookup (rt_tokens_part_get_connecting (part), server) : NULL;
}

RtSignInState
rt_plugin_get_sign_in_state (RtPlugin *self, const char *server)
{
  const RtExtra *extra = rt_manifest_find_extra (self->manifest, RT_EXTRA_SERVER, server);
  g_autoptr (JsonObject) grant = rt_grant_dup_fitting (self, extra);

  if (!rt_extra_can_sign_in (extra))
    return RT_SIGN_IN_NOT_OFFERED;
  if (find_connecting (find_part (self), server) != NULL)
    return RT_SIGN_IN_WAITING;
  if (!rt_grant_is_stored (self, server))
    return RT_SIGN_IN_NONE;
  if (grant == NULL && (self->parts == NULL || self->fetching_secrets))
    return RT_SIGN_IN_DONE;
  return rt_json_string (grant, "accessToken") != NULL ? RT_SIGN_IN_DONE : RT_SIGN_IN_ENDED;
}

const char *
rt_plugin_describe_sign_in (RtPlugin *self, const char *server)
{
  switch (rt_plugin_get_sign_in_state (self, server))
    {
    case RT_SIGN_IN_WAITING:
      return _ ("Waiting for your browser");
    case RT_SIGN_IN_DONE:
      return _ ("Signed in");
    case RT_SIGN_IN_ENDED:
      return _ ("Sign-in has ended");
    default:
      return NULL;
    }
}

/* The remote server of that name, or with NULL the only one. */
static const RtExtra *
find_remote_server (RtPlugin *self, const char *server, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  const RtExtra *found = NULL;
  guint count = 0;

  for (guint i = 0; i < self->manifest->extras->len; i++)
    {
      const RtExtra *extra = self->manifest->extras->pdata[i];

      if (!rt_extra_can_sign_in (extra))
        continue;
      if (g_strcmp0 (extra->name, server) == 0)
        return extra;
      found = extra;
      g_string_append_printf (names, "%s%s", count++ > 0 ? ", " : "", extra->name);
    }
  if (count == 1 && server == NULL)
    return found;
  if (count == 0)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s has no remote server to sign in to"), self->name);
  else
    rt_fail (error, RT_ERROR_USAGE, _ ("Name one of the remote servers of %s: %s"), self->name,
             names->str);
  return NULL;
}

static void
connect_free (gpointer data)
{
  Connect *connect = data;

  g_object_unref (connect->part);
  g_free (connect->server);
  g_free (connect->url);
  g_clear_pointer (&connect->request.client, json_object_unref);
  g_clear_pointer (&connect->request.previous, json_object_unref);
  g_object_unref (connect->cancellable);
  g_free (connect->address);
  g_clear_pointer (&connect->replaced, json_object_unref);
  g_free (connect);
}

static gboolean
open_cb (gpointer task)
{
  Connect *connect = g_task_get_task_data (task);

  if (connect->open != NULL && !g_cancellable_is_cancelled (connect->cancellable))
    connect->open (connect->address, connect->user_data);
  return G_SOURCE_REMOVE;
}

static void
forward_address (const char *address, gpointer task)
{
  ((Connect *) g_task_get_task_data (task))->address = g_strdup (address);
  g_idle_add_full (G_PRIORITY_DEFAULT, open_cb, g_object_ref (task), g_object_unref);
}

static void
obtain_thread (GTask *task, gpointer source, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL;
  JsonObject *grant = rt_grant_obtain (request, cancellable, &error);

  if (grant != NULL)
    g_task_return_pointer (task, grant, (GDestroyNotify) json_object_unref);
  else
    g_task_return_error (task, error);
}

/* Takes `task` and `error`. */
static void
end_connect (GTask *task, GError *error)
{
  RtPlugin *self = g_task_get_source_object (task);
  Connect *connect = g_task_get_task_data (task);

  if (find_connecting (connect->part, connect->server) == connect->cancellable)
    g_hash_table_remove (rt_tokens_part_get_connecting (connect->part), connect->server);
  if (error == NULL)
    rt_plugin_log (self, _ ("Signed in to %s"), connect->server);
  rt_plugin_changed (self);
  rt_task_return (task, error);
  g_object_unref (task);
}

static void
connected_cb (GObject *plugin, GAsyncResult *result, gpointer task)
{
  Connect *connect = g_task_get_task_data (task);
  GError *error = NULL;

  if (rt_plugin_store_secret_finish (RT_PLUGIN (plugin), result, &error)
      && connect->replaced != NULL)
    rt_plugin_revoke_later (RT_PLUGIN (plugin), connect->replaced);
  end_connect (task, error);
}

static void
obtained_cb (GObject *plugin, GAsyncResult *result, gpointer task)
{
  Connect *connect = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (JsonObject) grant = g_task_propagate_pointer (G_TASK (result), &error);

  connect->open = NULL;
  if (grant == NULL)
    {
      end_connect (task, error);
      return;
    }

  /* Revoking a token may end all of the same client's, the new ones too. */
  connect->replaced = rt_grant_dup_stored (RT_PLUGIN (plugin), connect->server);
  if (rt_json_string_is (rt_json_object (connect->replaced, "client"), "id",
                         rt_json_string (rt_json_object (grant, "client"), "id")))
    g_clear_pointer (&connect->replaced, json_object_unref);
  rt_plugin_note_new_credentials (RT_PLUGIN (plugin));
  rt_grant_store_async (RT_PLUGIN (plugin), connect->server, grant, connected_cb, task);
}

static gboolean
check_can_connect (RtPlugin *self, const char *url, GError **error)
{
  if (find_part (self) == NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Allow %s and switch it on first"), self->name);
  return strstr (url, "${") == NULL
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("Its address holds a variable, so a sign-in could not be tied to it"));
}

static JsonObject *
describe_client (const RtConnectRequest *request)
{
  if (request->client_id == NULL)
    return NULL;
  return rt_json_build ("id", rt_json_of_string (request->client_id), "secret",
                        rt_json_of_string (request->client_secret), "port",
                        rt_json_of_int (request->port != 0 ? request->port : RT_OAUTH_PORT),
                        "isOwn", rt_json_of_bool (TRUE), NULL);
}

void
rt_plugin_connect_async (RtPlugin *self, const RtConnectRequest *request, RtConnectOpenFunc open,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autoptr (GTask) obtaining = NULL;
  GError *error = NULL;
  const RtExtra *extra = find_remote_server (self, request->server, &error);
  Connect *connect;

  if (extra == NULL || !check_can_connect (self, rt_json_string (extra->json, "url"), &error))
    {
      g_task_return_error (task, error);
      return;
    }
  connect = g_new0 (Connect, 1);
  *connect = (Connect){ .part = g_object_ref (find_part (self)),
                        .server = g_strdup (extra->name),
                        .url = g_strdup (rt_json_string (extra->json, "url")),
                        .cancellable = g_cancellable_new (),
                        .open = open,
                        .user_data = user_data };
  connect->request = (RtGrantRequest){ connect->url,
                                       describe_client (request),
                                       rt_grant_dup_fitting (self, extra),
                                       extra->oauth.needs_client,
                                       forward_address,
                                       task };
  g_task_set_task_data (task, connect, connect_free);
  if (cancellable != NULL)
    g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (g_cancellable_cancel),
                             connect->cancellable, G_CONNECT_SWAPPED);
  if (g_cancellable_is_cancelled (cancellable))
    g_cancellable_cancel (connect->cancellable);
  g_cancellable_cancel (find_connecting (connect->part, extra->name));
  g_hash_table_insert (rt_tokens_part_get_connecting (connect->part), g_strdup (extra->name),
                       g_object_ref (connect->cancellable));
  obtaining = g_task_new (self, connect->cancellable, obtained_cb, g_steal_pointer (&task));
  g_task_set_task_data (obtaining, &connect->request, NULL);
  g_task_run_in_thread (obtaining, obtain_thread);
  rt_plugin_changed (self);
}

typedef struct
{
  char *server;
  JsonObject *grant;
} Disconnect;

static void
disconnect_free (gpointer data)
{
  Disconnect *disconnect = data;

  g_free (disconnect->server);
  g_clear_pointer (&disconnect->grant, json_object_unref);
  g_free (disconnect);
}

static void
revoke_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (!rt_grant_revoke (((Disconnect *) data)->grant, cancellable, &error))
    g_prefix_error (&error, "%s ",
                    _ ("The tokens are deleted here, but the server did not revoke them. You can "
                       "do that in your account there."));
  rt_task_return (task, error);
}

static void
revoked_cb (GObject *plugin, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    rt_problem_report ("%s: %s", RT_PLUGIN (plugin)->name, error->message);
}

void
rt_plugin_revoke_later (RtPlugin *self, JsonObject *grant)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, revoked_cb, NULL);
  Disconnect disconnect = { NULL, rt_json_copy_deep (grant) };

  g_task_set_task_data (task, g_memdup2 (&disconnect, sizeof disconnect), disconnect_free);
  g_task_run_in_thread (task, revoke_thread);
}

static void
forgotten_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;

  rt_grant_release (RT_PLUGIN (plugin), ((Disconnect *) g_task_get_task_data (task))->server);
  if (rt_plugin_store_secret_finish (RT_PLUGIN (plugin), result, &error))
    g_task_run_in_thread (task, revoke_thread);
  else
    g_task_return_error (task, error);
}

/* Waits for the newest tokens: those being read, or those that a renewal is fetching. */
static void
forget_once_known (GTask *task)
{
  RtPlugin *self = g_task_get_source_object (task);
  Disconnect *disconnect = g_task_get_task_data (task);
  GError *error = NULL;

  if (self->listed && (self->fetching_secrets || rt_grant_is_held (self, disconnect->server)))
    return;
  g_signal_handlers_disconnect_by_func (self, forget_once_known, task);
  g_signal_handlers_disconnect_by_func (self->host, forget_once_known, task);
  if (!rt_plugin_check_listed (self, &error))
    {
      g_task_return_error (task, error);
      g_object_unref (task);
      return;
    }
  rt_grant_hold (self, disconnect->server);
  disconnect->grant = rt_grant_dup_stored (self, disconnect->server);
  rt_grant_store_async (self, disconnect->server, NULL, forgotten_cb, task);
}

void
rt_plugin_disconnect_async (RtPlugin *self, const char *server, GAsyncReadyCallback callback,
                            gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);
  GError *error = NULL;
  const RtExtra *extra = find_remote_server (self, server, &error);
  Disconnect *disconnect;

  if (extra == NULL)
    {
      g_task_return_error (task, error);
      g_object_unref (task);
      return;
    }
  disconnect = g_new0 (Disconnect, 1);
  disconnect->server = g_strdup (extra->name);
  g_task_set_task_data (task, disconnect, disconnect_free);
  g_cancellable_cancel (find_connecting (find_part (self), extra->name));

  /* Revoking needs the tokens, which a plugin that is off has not read. */
  rt_plugin_fetch_secrets (self);
  g_signal_connect_swapped (self, "changed", G_CALLBACK (forget_once_known), task);

  /* A plugin that is removed says no more. */
  g_signal_connect_swapped (self->host, "items-changed", G_CALLBACK (forget_once_known), task);
  forget_once_known (task);
}

gboolean
rt_plugin_sign_in_finish (RtPlugin *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
