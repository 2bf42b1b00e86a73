/* The values of a plugin's settings. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

/* An update may have changed the type or limits, and then the stored value no longer counts. */
static char *
dup_plain_value (RtPlugin *self, const RtPluginSetting *setting)
{
  JsonObject *stored = rt_json_object (rt_plugin_get_record (self), "settings");
  g_autofree char *text = rt_setting_value_from_json (rt_json_member (stored, setting->key));
  char *value = text != NULL ? rt_plugin_setting_parse (setting, text, NULL) : NULL;

  return value != NULL ? value : g_strdup (setting->default_value);
}

char *
rt_plugin_dup_setting (RtPlugin *self, const char *key)
{
  const RtPluginSetting *setting = rt_manifest_find_setting (self->manifest, key);

  return setting != NULL && !setting->sensitive ? dup_plain_value (self, setting) : NULL;
}

GHashTable *
rt_plugin_dup_shown_values (RtPlugin *self, const RtManifest *manifest)
{
  GHashTable *values = rt_manifest_dup_defaults (manifest);

  for (guint i = 0; i < manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = manifest->settings->pdata[i];
      char *value = setting->sensitive ? NULL : dup_plain_value (self, setting);

      if (value != NULL)
        g_hash_table_insert (values, g_strdup (setting->key), value);
    }
  return values;
}

GHashTable *
rt_plugin_dup_values (RtPlugin *self, GError **error)
{
  g_autoptr (GHashTable) values = rt_plugin_dup_shown_values (self, self->manifest);

  for (guint i = 0; i < self->manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = self->manifest->settings->pdata[i];
      const char *secret =
          setting->sensitive ? g_hash_table_lookup (self->secrets, setting->key) : NULL;

      if (secret != NULL)
        g_hash_table_insert (values, g_strdup (setting->key), g_strdup (secret));
      else if (setting->for_servers)
        continue;
      else if (setting->sensitive && rt_plugin_describe_secret (self, setting->key) != NULL)
        {
          rt_fail (error, RT_ERROR_SETUP, _ ("cannot read %s: unlock the keyring, or set it again"),
                   setting->label);
          return NULL;
        }
      if (setting->required && rt_text_is_blank (g_hash_table_lookup (values, setting->key)))
        {
          rt_fail (error, RT_ERROR_SETUP, _ ("needs setting: %s"), setting->label);
          return NULL;
        }
    }
  return g_steal_pointer (&values);
}

JsonArray *
rt_plugin_list_settings (RtPlugin *self)
{
  static const char *const types[] = { "string", "number", "boolean" };
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < self->manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = self->manifest->settings->pdata[i];
      g_autofree char *value = rt_plugin_dup_setting (self, setting->key);

      json_array_add_object_element (
          list,
          rt_json_build ("key", rt_json_of_string (setting->key), "label",
                         rt_json_of_string (setting->label), "type",
                         rt_json_of_string (types[setting->type]), "required",
                         rt_json_of_bool (setting->required), "sensitive",
                         rt_json_of_bool (setting->sensitive), "value",
                         rt_setting_value_to_json (setting->type, value), "secret",
                         rt_json_of_string (rt_plugin_describe_secret (self, setting->key)), NULL));
    }
  return list;
}

static const RtPluginSetting *
find_setting (RtPlugin *self, const char *key, GError **error)
{
  const RtPluginSetting *setting = rt_manifest_find_setting (self->manifest, key);

  if (setting == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("%s has no setting “%s”. “ratchet plugin show %s” lists its settings."), self->name,
             key, self->name);
  return setting;
}

void
rt_plugin_set_setting_async (RtPlugin *self, const char *key, const char *text,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;
  const RtPluginSetting *setting = find_setting (self, key, &error);
  g_autofree char *value =
      setting != NULL && *text != '\0' ? rt_plugin_setting_parse (setting, text, &error) : NULL;

  if (error == NULL && setting->sensitive)
    {
      rt_plugin_store_secret_async (self, key, value, callback, user_data);
      return;
    }
  task = g_task_new (self, NULL, callback, user_data);
  if (error == NULL
      && rt_plugin_save_entry (self, "settings", key,
                               rt_setting_value_to_json (setting->type, value), &error))
    rt_plugin_commit (self);
  rt_task_return (task, error);
}

gboolean
rt_plugin_set_setting_finish (RtPlugin *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
