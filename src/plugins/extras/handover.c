#include "plugins/extras/handover.h"

#include "base/files.h"
#include "base/text.h"
#include "plugins/extras/programs.h"
#include "plugins/host/host.h"
#include "plugins/model/tree.h"
#include "plugins/model/wrapping.h"

char *
rt_handover_name_entry (const RtExtra *extra)
{
  return extra->kind == RT_EXTRA_HOOK ? g_strdup ("hooks")
                                      : g_strconcat ("server:", extra->name, NULL);
}

static gboolean
has_value (RtPlugin *plugin, const RtPluginSetting *setting)
{
  g_autofree char *plain = rt_plugin_dup_setting (plugin, setting->key);

  if (!setting->sensitive)
    return !rt_text_is_blank (plain);

  /* Secrets are read only once the plugin runs. */
  return plugin->parts == NULL || plugin->fetching_secrets
             ? rt_plugin_describe_secret (plugin, setting->key) != NULL
             : g_hash_table_contains (plugin->secrets, setting->key);
}

const RtPluginSetting *
rt_handover_find_missing (RtPlugin *plugin, const RtExtra *server)
{
  for (guint i = 0; server->needs != NULL && server->needs[i] != NULL; i++)
    {
      const RtPluginSetting *setting =
          rt_manifest_find_setting (plugin->manifest, server->needs[i]);

      if (!has_value (plugin, setting))
        return setting;
    }
  return NULL;
}

/* NULL if one of the settings in it has no value. */
static char *
fill_secret (RtPlugin *plugin, JsonNode *template)
{
  g_autoptr (GPtrArray) settings = rt_extras_list_settings (plugin->manifest, template);
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < settings->len; i++)
    {
      const RtPluginSetting *setting = settings->pdata[i];
      char *value = setting->sensitive
                        ? g_strdup (g_hash_table_lookup (plugin->secrets, setting->key))
                        : rt_plugin_dup_setting (plugin, setting->key);

      if (value == NULL)
        return NULL;
      g_hash_table_insert (values, g_strconcat (RT_SETTING_PREFIX, setting->key, NULL), value);
    }
  return rt_variables_fill (rt_json_node_string (template), values);
}

static JsonObject *
build_entry (RtPlugin *plugin, const RtExtra *extra, JsonObject *headers)
{
  g_autoptr (GList) names = rt_json_list_keys (extra->secrets);
  JsonObject *entry = json_object_new ();

  for (GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *value = fill_secret (plugin, rt_json_member (extra->secrets, name->data));

      if (value != NULL)
        json_object_set_string_member (entry, name->data, value);
    }
  if (rt_extra_is_remote_server (extra))
    rt_json_overlay (entry, rt_json_object (headers, extra->name));
  return entry;
}

gboolean
rt_handover_write (RtPlugin *plugin, RtAgent *agent, JsonObject *headers, GError **error)
{
  g_autofree char *path =
      rt_launch_file_path (rt_agent_get_id (agent), plugin->name, RT_LAUNCH_HANDOVER);
  g_autoptr (JsonObject) entries = json_object_new ();
  g_autofree char *text = NULL;

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      g_autoptr (JsonObject) entry = build_entry (plugin, extra, headers);
      g_autofree char *name = rt_handover_name_entry (extra);

      if (json_object_get_size (entry) > 0)
        json_object_set_object_member (entries, name, g_steal_pointer (&entry));
    }
  text = rt_json_print_object (entries, FALSE);
  return rt_file_make_parents (path, error)
         && (json_object_get_size (entries) > 0 ? rt_file_write (path, text, -1, error)
                                                : rt_file_remove_tree (path, error));
}

void
rt_handover_sweep (RtAgents *agents)
{
  g_autofree char *any = rt_launch_file_path ("", "", "");
  g_autofree char *folder = g_path_get_dirname (any);
  g_autoptr (GPtrArray) names = rt_tree_list (folder, NULL);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *id = g_strndup (names->pdata[i], strcspn (names->pdata[i], "@"));
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
      RtAgent *agent = rt_agents_lookup (agents, id);

      if (agent == NULL || !rt_agent_is_live (agent))
        rt_file_remove_tree (path, NULL);
    }
}
