#include "plugins/extras/handover.h"

#include "base/text.h"
#include "plugins/host/host.h"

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
