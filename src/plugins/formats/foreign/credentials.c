/* Ghast's $VAULT: keys and Claude's userConfig. Both become settings of that plugin alone. */
#include "base/text.h"
#include "plugins/formats/foreign/foreign.h"
#include "plugins/formats/shape.h"

#include <glib/gi18n.h>
#include <math.h>

#define VAULT "$VAULT:"
#define BEARER "Bearer "
#define MAX_SETTINGS 100
#define MAX_NAME 128

gboolean
rt_foreign_is_header_name (const char *name)
{
  return rt_text_is_word (name, "!#$%&'*+-.^_`|~", MAX_NAME);
}

static char *
spell_variable (const char *prefix, const char *key)
{
  return g_strconcat (prefix, "${" RT_SETTING_PREFIX, key, "}", NULL);
}

static gboolean
is_slot (const char *name, gboolean is_header)
{
  return is_header ? rt_foreign_is_header_name (name)
                   : rt_text_is_word (name, "_", MAX_NAME) && !g_str_equal (name, "PLUGIN_ROOT")
                         && !g_str_equal (name, "PLUGIN_DATA");
}

/* Adds the server's secrets, and their keys to `keys`. */
static gboolean
read_slots (JsonObject *slots, const char *field, RtExtra *server, GPtrArray *keys, GError **error)
{
  gboolean is_header = g_str_equal (field, "credentialHeaders");
  g_autoptr (GList) names = rt_json_list_keys (slots);

  for (GList *name = names; name != NULL; name = name->next)
    {
      const char *value = rt_json_string (slots, name->data);
      const char *prefix =
          is_header && value != NULL && g_str_has_prefix (value, BEARER) ? BEARER : "";
      const char *key = value != NULL && g_str_has_prefix (value + strlen (prefix), VAULT)
                            ? value + strlen (prefix) + strlen (VAULT)
                            : "";
      g_autofree char *variable = spell_variable (prefix, key);

      if (!is_slot (name->data, is_header))
        return rt_shape_fail (error, field, name->data, _ ("cannot be set"));
      if (!rt_text_is_word (key, "_-./", MAX_NAME))
        return rt_shape_fail (error, field, name->data,
                              is_header ? _ ("must be $VAULT:key or Bearer $VAULT:key")
                                        : _ ("must be $VAULT:key"));
      rt_extra_add_secret (server, name->data, variable);
      g_ptr_array_add (keys, (gpointer) key);
    }
  return TRUE;
}

static gboolean
check_fields (JsonObject *extension, gboolean is_remote, GError **error)
{
  const struct
  {
    const char *name;
    RtShape shape;
    gboolean fits;
  } fields[] = {
    { "credentialHeaders", RT_SHAPE_OBJECT, is_remote },
    { "oauthRequired", RT_SHAPE_BOOLEAN, is_remote },
    { "oauthClientRequired", RT_SHAPE_BOOLEAN, is_remote },
    { "credentialEnv", RT_SHAPE_OBJECT, !is_remote },
    { "optionalCredentials", RT_SHAPE_ARRAY, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      JsonNode *value = rt_json_member (extension, fields[i].name);

      if (value != NULL && !fields[i].fits)
        return rt_shape_fail (error, "", fields[i].name,
                              is_remote ? _ ("is only for stdio servers")
                                        : _ ("is only for remote servers"));
      if (value != NULL && !rt_shape_check (value, fields[i].shape, "", fields[i].name, error))
        return FALSE;
    }
  return TRUE;
}

/* One key may serve several servers, and is required if any of them needs it. */
static void
add_vault_key (RtManifest *manifest, const char *key, gboolean required)
{
  RtPluginSetting *setting = (RtPluginSetting *) rt_manifest_find_setting (manifest, key);

  if (setting == NULL)
    g_ptr_array_add (manifest->settings,
                     setting = rt_plugin_setting_new (key, key, RT_SETTING_STRING));
  setting->sensitive = setting->for_servers = TRUE;
  setting->required |= required;
}

static gboolean
extend_server (JsonNode *node, RtExtra *server, RtManifest *manifest, GError **error)
{
  gboolean is_remote = rt_extra_is_remote_server (server);
  const char *field = is_remote ? "credentialHeaders" : "credentialEnv";
  JsonObject *extension = rt_json_node_object (node);
  g_auto (GStrv) optional = rt_json_dup_strv (rt_json_array (extension, "optionalCredentials"));
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  if (!rt_shape_check (node, RT_SHAPE_OBJECT, "", server->name, error)
      || !check_fields (extension, is_remote, error)
      || !read_slots (rt_json_object (extension, field), field, server, keys, error))
    return FALSE;
  if (manifest->settings->len + keys->len > MAX_SETTINGS)
    return rt_shape_fail (error, "", field, _ ("a plugin can have at most %d credentials"),
                          MAX_SETTINGS);
  for (guint i = 0; optional[i] != NULL; i++)
    if (!g_ptr_array_find_with_equal_func (keys, optional[i], g_str_equal, NULL))
      return rt_shape_fail (error, "", "optionalCredentials",
                            _ ("“%s” is not a credential of this server"), optional[i]);
  for (guint i = 0; i < keys->len; i++)
    add_vault_key (manifest, keys->pdata[i],
                   !g_strv_contains ((const char *const *) optional, keys->pdata[i]));
  rt_extra_find_needs (server, manifest, (const char *const *) optional);
  server->oauth.needs_client = rt_json_bool (extension, "oauthClientRequired");
  server->oauth.required = rt_json_bool (extension, "oauthRequired") || server->oauth.needs_client;
  return TRUE;
}

void
rt_foreign_add_credentials (JsonObject *extensions, RtManifest *manifest)
{
  g_autoptr (GList) names = rt_json_list_keys (extensions);

  for (GList *name = names; name != NULL; name = name->next)
    {
      RtExtra *server = (RtExtra *) rt_manifest_find_extra (manifest, RT_EXTRA_SERVER, name->data);
      g_autoptr (GError) error = NULL;

      if (server == NULL)
        rt_manifest_add_problem (manifest, _ ("mcpServerExtensions: there is no server %s"),
                                 (char *) name->data);
      else if (!extend_server (rt_json_member (extensions, name->data), server, manifest, &error))
        {
          rt_manifest_add_problem (manifest, _ ("%s: the server %s is left out: %s"),
                                   "mcpServerExtensions", server->name, error->message);
          g_ptr_array_remove (manifest->extras, server);
        }
    }
}

static RtPluginSetting *
read_setting (const char *key, JsonObject *declared)
{
  const char *title = rt_json_string (declared, "title");
  RtPluginSetting *setting =
      rt_plugin_setting_new (key, title != NULL ? title : key,
                             rt_json_string_is (declared, "type", "number")    ? RT_SETTING_NUMBER
                             : rt_json_string_is (declared, "type", "boolean") ? RT_SETTING_BOOLEAN
                                                                               : RT_SETTING_STRING);
  g_autofree char *fallback = rt_setting_value_from_json (rt_json_member (declared, "default"));

  setting->for_servers = TRUE;
  setting->sensitive = rt_json_bool (declared, "sensitive");
  setting->required = rt_json_bool (declared, "required");
  setting->min =
      json_object_has_member (declared, "min") ? rt_json_double (declared, "min") : -INFINITY;
  setting->max =
      json_object_has_member (declared, "max") ? rt_json_double (declared, "max") : INFINITY;
  if (fallback != NULL && !setting->sensitive)
    setting->default_value = rt_plugin_setting_parse (setting, fallback, NULL);
  return setting;
}

void
rt_foreign_add_settings (JsonObject *config, RtManifest *manifest)
{
  g_autoptr (GList) keys = rt_json_list_keys (config);

  for (GList *key = keys; key != NULL; key = key->next)
    if (rt_json_object (config, key->data) != NULL && rt_text_is_word (key->data, "_", MAX_NAME)
        && manifest->settings->len < MAX_SETTINGS)
      g_ptr_array_add (manifest->settings,
                       read_setting (key->data, rt_json_object (config, key->data)));
    else
      rt_manifest_add_problem (
          manifest,
          _ ("userConfig: %s is left out: each of at most %d settings is an object, named with letters, digits and _"),
          (char *) key->data, MAX_SETTINGS);
}

void
rt_foreign_give_settings_to_hooks (RtManifest *manifest)
{
  for (guint i = 0; i < manifest->extras->len; i++)
    {
      RtExtra *hook = manifest->extras->pdata[i];

      if (hook->kind != RT_EXTRA_HOOK || rt_json_string (hook->json, "command") == NULL)
        continue;
      for (guint j = 0; j < manifest->settings->len; j++)
        {
          const char *key = ((RtPluginSetting *) manifest->settings->pdata[j])->key;
          g_autofree char *upper = g_ascii_strup (key, -1);
          g_autofree char *name = g_strconcat ("CLAUDE_PLUGIN_OPTION_", upper, NULL);
          g_autofree char *variable = spell_variable ("", key);

          rt_extra_add_secret (hook, name, variable);
        }
    }
}
