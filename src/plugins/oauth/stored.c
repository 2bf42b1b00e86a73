#include "plugins/oauth/stored.h"

#include "plugins/host/host.h"

#define HELD_KEY "rt-held-grants"

/* With a space, which no setting's key has, so no plugin can ask for it as a credential. */
#define KEY_PREFIX "sign-in "

gboolean
rt_extra_can_sign_in (const RtExtra *extra)
{
  return extra != NULL && rt_extra_is_remote_server (extra)
         && !rt_json_string_is (extra->json, "type", "ws");
}

static char *
name_secret (const char *server)
{
  return g_strconcat (KEY_PREFIX, server, NULL);
}

gboolean
rt_secret_is_grant (const char *key)
{
  return g_str_has_prefix (key, KEY_PREFIX);
}

gboolean
rt_grant_is_stored (RtPlugin *plugin, const char *server)
{
  g_autofree char *key = name_secret (server);

  return rt_plugin_describe_secret (plugin, key) != NULL;
}

JsonObject *
rt_grant_dup_stored (RtPlugin *plugin, const char *server)
{
  g_autofree char *key = name_secret (server);
  const char *text = g_hash_table_lookup (plugin->secrets, key);

  return text != NULL ? rt_json_parse_object (text, -1, NULL) : NULL;
}

JsonObject *
rt_grant_dup_fitting (RtPlugin *plugin, const RtExtra *server)
{
  g_autoptr (JsonObject) grant =
      rt_extra_can_sign_in (server) ? rt_grant_dup_stored (plugin, server->name) : NULL;

  return grant != NULL && rt_json_string_is (grant, "url", rt_json_string (server->json, "url"))
             ? g_steal_pointer (&grant)
             : NULL;
}

void
rt_grant_store_async (RtPlugin *plugin, const char *server, JsonObject *grant,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autofree char *key = name_secret (server);
  g_autofree char *text = grant != NULL ? rt_json_print_object (grant, FALSE) : NULL;

  rt_plugin_store_secret_async (plugin, key, text, callback, user_data);
}

static GHashTable *
get_held (RtPlugin *plugin)
{
  if (g_object_get_data (G_OBJECT (plugin), HELD_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (plugin), HELD_KEY,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                            (GDestroyNotify) g_hash_table_unref);
  return g_object_get_data (G_OBJECT (plugin), HELD_KEY);
}

void
rt_grant_hold (RtPlugin *plugin, const char *server)
{
  g_hash_table_add (get_held (plugin), g_strdup (server));
}

void
rt_grant_release (RtPlugin *plugin, const char *server)
{
  g_hash_table_remove (get_held (plugin), server);
  rt_plugin_changed (plugin);
}

gboolean
rt_grant_is_held (RtPlugin *plugin, const char *server)
{
  return g_hash_table_contains (get_held (plugin), server);
}

gboolean
rt_grant_any_held (RtPlugin *plugin)
{
  return g_hash_table_size (get_held (plugin)) > 0;
}
