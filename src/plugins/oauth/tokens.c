/* Tokens are renewed before a launch and while agents live. Otherwise nothing wakes up for them. */
#include "plugins/oauth/tokens.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "plugins/extras/servers.h"
#include "plugins/host/host.h"
#include "plugins/oauth/protocol.h"
#include "plugins/oauth/sign-in.h"
#include "plugins/oauth/stored.h"

#include <glib/gi18n.h>

/* Timers stand still while the PC sleeps, and tokens do not. It is also the pause after a failure.
 */
#define MAX_WAIT_MS (60 * 1000)
#define MIN_WAIT_MS 250

struct _RtTokensPart
{
  RtPart parent_instance;
  GHashTable *connecting;
  GHashTable *handed; /* The token that each server has. */
  gint64 retry_at;
  guint timeout_id;
  gboolean launch_waits; /* For the secrets to be read. */
  gboolean stopped;
};

typedef struct
{
  char *server;
  char *old_token;
  JsonObject *grant;
} Renewal;

G_DEFINE_FINAL_TYPE (RtTokensPart, rt_tokens_part, RT_TYPE_PART)

static void plan (RtTokensPart *self);

GHashTable *
rt_tokens_part_get_connecting (RtTokensPart *self)
{
  return self->connecting;
}

static void
renewal_free (gpointer data)
{
  Renewal *renewal = data;

  g_free (renewal->server);
  g_free (renewal->old_token);
  json_object_unref (renewal->grant);
  g_free (renewal);
}

static void
renew_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  rt_grant_renew (((Renewal *) data)->grant, cancellable, &error);
  rt_task_return (task, error);
}

static void
end_renewal (GTask *task, const GError *error)
{
  RtTokensPart *self = g_task_get_source_object (task);
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  Renewal *renewal = g_task_get_task_data (task);

  if (error != NULL)
    {
      rt_plugin_log (plugin, _ ("Cannot renew the sign-in to %s: %s"), renewal->server,
                     error->message);
      self->retry_at = rt_clock_now () + MAX_WAIT_MS;
    }
  rt_grant_release (plugin, renewal->server);
  plan (self);
}

static void
stored_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;

  rt_plugin_store_secret_finish (RT_PLUGIN (plugin), result, &error);
  end_renewal (task, error);
}

/* The server may have retired the old refresh token, so this stores even for a part that stopped.
 */
static void
renewed_cb (GObject *part, GAsyncResult *result, gpointer user_data)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (part));
  Renewal *renewal = g_task_get_task_data (G_TASK (result));
  g_autoptr (JsonObject) stored = rt_grant_dup_stored (plugin, renewal->server);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_error_matches (error, RT_ERROR, RT_ERROR_REFUSED))
    {
      rt_plugin_log (plugin, _ ("The sign-in to %s has ended: %s"), renewal->server,
                     error->message);
      json_object_remove_member (renewal->grant, "accessToken");
      json_object_remove_member (renewal->grant, "refreshToken");
      g_clear_error (&error);
    }

  /* Its removal knew only the tokens before these. */
  if (!plugin->listed)
    rt_plugin_revoke_later (plugin, renewal->grant);

  /* The owner may have connected again meanwhile. */
  if (error == NULL && plugin->listed
      && rt_json_string_is (stored, "accessToken", renewal->old_token))
    rt_grant_store_async (plugin, renewal->server, renewal->grant, stored_cb,
                          g_object_ref (result));
  else
    end_renewal (G_TASK (result), error);
}

static void
renew (RtTokensPart *self, const char *server, JsonObject *grant)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  g_autoptr (GTask) task = g_task_new (self, NULL, renewed_cb, NULL);
  Renewal renewal = { g_strdup (server), g_strdup (rt_json_string (grant, "accessToken")),
                      rt_json_copy (grant) };

  if (rt_plugin_get_server_state (plugin, server) == RT_SERVER_NEEDS_SIGN_IN)
    rt_plugin_note_new_credentials (plugin);
  rt_grant_hold (plugin, server);
  g_task_set_task_data (task, g_memdup2 (&renewal, sizeof renewal), renewal_free);
  g_task_run_in_thread (task, renew_thread);
}

/* When a server's token is to be renewed, or 0. One that cannot be is used up to its end. */
static gint64
find_due_time (RtTokensPart *self, const char *server, JsonObject *grant)
{
  if (rt_json_string (grant, "accessToken") == NULL
      || rt_grant_is_held (rt_part_get_plugin (RT_PART (self)), server))
    return 0;
  return rt_json_int (grant, rt_json_string (grant, "refreshToken") != NULL ? "renewAt" : "endsAt");
}

/* Before a launch, it also renews what a server has turned down before its time. */
static void
renew_due (RtTokensPart *self, gboolean for_launch)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      g_autoptr (JsonObject) grant = rt_grant_dup_fitting (plugin, extra);
      gint64 due = find_due_time (self, extra->name, grant);

      if ((due > 0 && due <= rt_clock_now ())
          || (for_launch && rt_json_string (grant, "refreshToken") != NULL
              && !rt_grant_is_held (plugin, extra->name)
              && rt_plugin_get_server_state (plugin, extra->name) == RT_SERVER_NEEDS_SIGN_IN))
        renew (self, extra->name, grant);
    }
}

static gboolean
timeout_cb (gpointer user_data)
{
  RtTokensPart *self = user_data;

  self->timeout_id = 0;
  if (rt_agents_any_live (rt_plugin_get_services (rt_part_get_plugin (user_data))->agents))
    renew_due (self, FALSE);
  plan (self);
  return G_SOURCE_REMOVE;
}

static void
plan (RtTokensPart *self)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  gint64 first = G_MAXINT64;

  g_clear_handle_id (&self->timeout_id, g_source_remove);
  if (self->stopped || !rt_agents_any_live (rt_plugin_get_services (plugin)->agents))
    return;
  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      g_autoptr (JsonObject) grant = rt_grant_dup_fitting (plugin, extra);
      gint64 due = find_due_time (self, extra->name, grant);

      if (due > 0)
        first = MIN (first, MAX (due, self->retry_at));
    }
  if (first != G_MAXINT64)
    self->timeout_id =
        g_timeout_add (CLAMP (first - rt_clock_now (), MIN_WAIT_MS, MAX_WAIT_MS), timeout_cb, self);
}

static void
agents_changed_cb (RtTokensPart *self)
{
  if (self->timeout_id == 0 && g_hash_table_size (self->handed) > 0)
    plan (self);
}

static void
hand_over (RtTokensPart *self, const char *server, const char *token)
{
  g_autofree char *value = g_strconcat ("Bearer ", token, NULL);
  g_autoptr (JsonObject) headers = rt_json_build ("Authorization", rt_json_of_string (value), NULL);

  if (g_strcmp0 (g_hash_table_lookup (self->handed, server), token) == 0)
    return;
  if (token != NULL)
    g_hash_table_insert (self->handed, g_strdup (server), g_strdup (token));
  else
    g_hash_table_remove (self->handed, server);
  rt_plugin_set_server_headers (rt_part_get_plugin (RT_PART (self)), server,
                                token != NULL ? headers : NULL);
}

static void
update (RtPart *part)
{
  RtTokensPart *self = RT_TOKENS_PART (part);
  RtPlugin *plugin = rt_part_get_plugin (part);
  RtAgents *agents = rt_plugin_get_services (plugin)->agents;

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      g_autoptr (JsonObject) grant = rt_grant_dup_fitting (plugin, extra);

      if (extra->kind == RT_EXTRA_SERVER)
        hand_over (self, extra->name, rt_json_string (grant, "accessToken"));
    }
  g_signal_handlers_disconnect_by_func (agents, agents_changed_cb, self);
  g_signal_connect_object (agents, "loaded", G_CALLBACK (agents_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (agents_changed_cb), self,
                           G_CONNECT_SWAPPED);
  if (self->launch_waits && !plugin->fetching_secrets)
    {
      self->launch_waits = FALSE;
      renew_due (self, TRUE);
    }
  plan (self);
}

static void
prepare (RtPart *part)
{
  RT_TOKENS_PART (part)->launch_waits = rt_part_get_plugin (part)->fetching_secrets;
  renew_due (RT_TOKENS_PART (part), TRUE);
}

static gboolean
is_renewing (RtPart *part)
{
  return rt_grant_any_held (rt_part_get_plugin (part));
}

static gboolean
is_preparing (RtPart *part)
{
  return RT_TOKENS_PART (part)->launch_waits || is_renewing (part);
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtPlugin *plugin = rt_part_get_plugin (part);

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      RtSignInState state = rt_extra_can_sign_in (extra)
                                ? rt_plugin_get_sign_in_state (plugin, extra->name)
                                : RT_SIGN_IN_NOT_OFFERED;
      g_autofree char *name = NULL;

      if (state != RT_SIGN_IN_ENDED && (state != RT_SIGN_IN_NONE || !extra->oauth.required))
        continue;
      name = rt_text_summarize (extra->name, 64);
      *is_problem = state == RT_SIGN_IN_ENDED;
      return g_strdup_printf (*is_problem ? _ ("Connect %s again") : _ ("Connect %s to use it"),
                              name);
    }
  return NULL;
}

static void
stop (RtPart *part)
{
  RtTokensPart *self = RT_TOKENS_PART (part);
  g_autoptr (GList) connecting = g_hash_table_get_values (self->connecting);

  self->stopped = TRUE;
  plan (self);
  for (GList *each = connecting; each != NULL; each = each->next)
    g_cancellable_cancel (each->data);
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  for (guint i = 0; i < manifest->extras->len; i++)
    if (rt_extra_can_sign_in (manifest->extras->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
rt_tokens_part_finalize (GObject *object)
{
  RtTokensPart *self = RT_TOKENS_PART (object);

  g_hash_table_unref (self->connecting);
  g_hash_table_unref (self->handed);
  G_OBJECT_CLASS (rt_tokens_part_parent_class)->finalize (object);
}

static void
rt_tokens_part_class_init (RtTokensPartClass *klass)
{
  RtPartClass *part_class = RT_PART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_tokens_part_finalize;
  part_class->is_wanted = is_wanted;
  part_class->update = update;
  part_class->stop = stop;
  part_class->dup_status = dup_status;
  part_class->prepare = prepare;
  part_class->is_preparing = is_preparing;
  part_class->is_busy = is_renewing;
}

static void
rt_tokens_part_init (RtTokensPart *self)
{
  self->connecting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->handed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
