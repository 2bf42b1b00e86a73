#include "plugins/formats/ratchet/sections.h"

#include "base/text.h"
#include "plugins/formats/shape.h"
#include "plugins/model/guard.h"

#include <glib/gi18n.h>

#define MAX_ENTRIES 100
#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const setting_types[] = { "string", "number", "boolean", NULL };
static const char *const reaction_kinds[] = { "note", "alert", "run", NULL };

/* The two lists above are in the order of their enums. */
static guint
index_of (const char *const *words, const char *word)
{
  guint index = 0;

  while (!g_str_equal (words[index], word))
    index++;
  return index;
}

static gboolean
check_count (guint count, const char *path, GError **error)
{
  return count <= MAX_ENTRIES
         || rt_shape_fail (error, path, NULL, _ ("can have at most %d entries"), MAX_ENTRIES);
}

static gboolean
read_limits (JsonObject *json, RtPluginSetting *setting, const char *path, GError **error)
{
  gboolean has_min = json_object_has_member (json, "min");
  gboolean has_max = json_object_has_member (json, "max");

  if ((has_min || has_max) && setting->type != RT_SETTING_NUMBER)
    return rt_shape_fail (error, path, has_min ? "min" : "max", _ ("is only for a number"));
  if (has_min)
    setting->min = rt_json_double (json, "min");
  if (has_max)
    setting->max = rt_json_double (json, "max");
  return setting->min <= setting->max
         || rt_shape_fail (error, path, "min", _ ("must not be above max"));
}

static gboolean
read_default (JsonNode *node, RtPluginSetting *setting, const char *path, GError **error)
{
  static const RtShape shapes[] = { RT_SHAPE_STRING, RT_SHAPE_NUMBER, RT_SHAPE_BOOLEAN };
  g_autofree char *value = rt_setting_value_from_json (node);
  g_autoptr (GError) cause = NULL;

  if (!rt_shape_check (node, shapes[setting->type], path, "default", error))
    return FALSE;
  setting->default_value = rt_plugin_setting_parse (setting, value, &cause);
  return cause == NULL || rt_shape_fail (error, path, "default", "%s", cause->message);
}

static gboolean
read_setting (const char *key, JsonNode *node, RtManifest *manifest, GError **error)
{
  static const RtField fields[] = {
    { "type", RT_SHAPE_STRING, TRUE, setting_types },
    { "label", RT_SHAPE_TEXT, TRUE },
    { "default", RT_SHAPE_ANY },
    { "min", RT_SHAPE_NUMBER },
    { "max", RT_SHAPE_NUMBER },
    { "sensitive", RT_SHAPE_BOOLEAN },
    { "required", RT_SHAPE_BOOLEAN },
    { NULL },
  };
  g_autofree char *path = g_strconcat ("settings.", key, NULL);
  RtPluginSetting *setting;
  JsonObject *json;

  if (!rt_text_is_word (key, "_-", G_MAXSIZE))
    return rt_shape_fail (error, path, NULL, _ ("a key must be letters, digits, _ and -"));
  if (!rt_shape_check_fields (node, fields, path, error))
    return FALSE;
  json = json_node_get_object (node);
  setting = rt_plugin_setting_new (key, RT_SHIPPED_TEXT (rt_json_string (json, "label")),
                                   index_of (setting_types, rt_json_string (json, "type")));
  setting->sensitive = rt_json_bool (json, "sensitive");
  setting->required = rt_json_bool (json, "required");
  g_ptr_array_add (manifest->settings, setting);
  return read_limits (json, setting, path, error)
         && (!json_object_has_member (json, "default")
             || read_default (json_object_get_member (json, "default"), setting, path, error));
}

gboolean
rt_ratchet_read_settings (JsonNode *node, RtManifest *manifest, GError **error)
{
  JsonObject *settings = json_node_get_object (node);
  g_autoptr (GList) keys = rt_json_list_keys (settings);

  if (!check_count (json_object_get_size (settings), "settings", error))
    return FALSE;
  for (GList *key = keys; key != NULL; key = key->next)
    if (!read_setting (key->data, json_object_get_member (settings, key->data), manifest, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_variable (const char *name, JsonNode *value, const RtManifest *manifest, const char *section,
                GError **error)
{
  static const RtField fields[] = {
    { "if", RT_SHAPE_TEXT, TRUE },
    { "then", RT_SHAPE_STRING, TRUE },
    { "else", RT_SHAPE_STRING, TRUE },
    { NULL },
  };
  g_autofree char *path = g_strconcat (section, ".", name, NULL);
  const RtPluginSetting *flag;

  if (!rt_text_is_word (name, "_", G_MAXSIZE) || g_ascii_isdigit (*name))
    return rt_shape_fail (error, path, NULL,
                          _ ("a name must be letters, digits and _, and not start with a digit"));
  if (!JSON_NODE_HOLDS_OBJECT (value))
    return rt_json_node_string (value) != NULL
           || rt_shape_fail (error, path, NULL,
                             _ ("must be a string, or an object with if, then and else"));
  if (!rt_shape_check_fields (value, fields, path, error))
    return FALSE;
  flag = rt_manifest_find_setting (manifest, rt_json_string (json_node_get_object (value), "if"));
  return flag == NULL || flag->type == RT_SETTING_BOOLEAN
         || rt_shape_fail (error, path, "if", _ ("must name a boolean setting"));
}

/* An unknown setting does not refuse the file. It makes each launch skip the plugin. */
static void
note_unknown_setting (RtManifest *manifest, const char *path, const GError *unknown)
{
  if (unknown != NULL)
    rt_manifest_add_problem (manifest, "%s: %s", path, unknown->message);
}

static gboolean
read_env (JsonObject *env, JsonObject **result, RtManifest *manifest, const char *path,
          GError **error)
{
  g_autoptr (GList) names = rt_json_list_keys (env);
  g_autoptr (GHashTable) defaults = NULL;
  g_autoptr (JsonObject) expanded = NULL;
  g_autoptr (GError) unknown = NULL;

  if (names == NULL)
    return TRUE;
  if (!check_count (json_object_get_size (env), path, error))
    return FALSE;
  for (GList *name = names; name != NULL; name = name->next)
    if (!check_variable (name->data, json_object_get_member (env, name->data), manifest, path,
                         error))
      return FALSE;
  defaults = rt_manifest_dup_defaults (manifest);
  expanded = rt_values_expand_env (env, defaults, &unknown);
  note_unknown_setting (manifest, path, unknown);
  *result = json_object_ref (env);
  return TRUE;
}

static gboolean
read_arguments (JsonArray *words, GStrv *result, RtManifest *manifest, const char *section,
                const char *key, GError **error)
{
  g_autofree char *path = g_strconcat (section, ".", key, NULL);
  g_autoptr (GHashTable) defaults = rt_manifest_dup_defaults (manifest);
  g_autoptr (GError) unknown = NULL;
  g_autofree char *joined = NULL;

  *result = rt_json_dup_strv (words);
  joined = g_strjoinv (" ", *result);
  for (guint i = 0; i < manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = manifest->settings->pdata[i];
      g_autofree char *reference = g_strdup_printf ("${settings.%s}", setting->key);

      if (setting->sensitive && strstr (joined, reference) != NULL)
        return rt_shape_fail (
            error, path, NULL,
            _ ("uses the secret setting %s, but every user of this PC can read a program’s arguments. Pass it in %s.env instead."),
            setting->key, section);
    }
  g_strfreev (rt_values_expand_words ((const char *const *) *result, defaults, &unknown));
  note_unknown_setting (manifest, path, unknown);
  return TRUE;
}

static gboolean
guard_launch (const RtManifest *manifest, GError **error)
{
  g_autoptr (GList) names = rt_json_list_keys (manifest->launch_env);
  g_autoptr (GHashTable) defaults = rt_manifest_dup_defaults (manifest);
  g_auto (GStrv) words =
      rt_values_expand_words ((const char *const *) manifest->launch_args, defaults, NULL);
  g_autoptr (GError) cause = NULL;

  for (GList *name = names; name != NULL; name = name->next)
    if (!rt_guard_check_variable (name->data, &cause))
      return rt_shape_fail (error, "launch", "env", "%s", cause->message);
  if (manifest->launch_args == NULL)
    return TRUE;

  /* A first word that waits for its setting is judged at launch. */
  if (words != NULL && *words[0] == '\0')
    rt_text_set (&words[0], "-");
  return rt_guard_check_options (
             (const char *const *) (words != NULL ? words : manifest->launch_args), &cause)
         || rt_shape_fail (error, "launch", "args", "%s", cause->message);
}

gboolean
rt_ratchet_read_launch (JsonNode *node, RtManifest *manifest, GError **error)
{
  static const RtField fields[] = { { "env", RT_SHAPE_OBJECT },
                                    { "args", RT_SHAPE_WORDS },
                                    { NULL } };
  JsonObject *launch = json_node_get_object (node);
  JsonArray *args = rt_json_array (launch, "args");

  return rt_shape_check_fields (node, fields, "launch", error)
         && read_env (rt_json_object (launch, "env"), &manifest->launch_env, manifest, "launch.env",
                      error)
         && (args == NULL
             || read_arguments (args, &manifest->launch_args, manifest, "launch", "args", error))
         && guard_launch (manifest, error);
}

static gboolean
read_ready (JsonNode *node, RtManifest *manifest, GError **error)
{
  static const RtField fields[] = { { "url", RT_SHAPE_TEXT, TRUE }, { NULL } };
  g_autoptr (GHashTable) defaults = rt_manifest_dup_defaults (manifest);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GUri) uri = NULL;
  g_autofree char *url = NULL;

  if (!rt_shape_check_fields (node, fields, "helper.ready", error))
    return FALSE;
  manifest->helper->ready_url = g_strdup (rt_json_string (json_node_get_object (node), "url"));
  url = rt_values_expand (manifest->helper->ready_url, defaults, &cause);
  note_unknown_setting (manifest, "helper.ready.url", cause);
  if (url == NULL)
    return TRUE;
  uri = rt_guard_parse_local_url (url, &cause);
  return uri != NULL || rt_shape_fail (error, "helper.ready", "url", "%s", cause->message);
}

static gboolean
read_requires (JsonNode *node, RtHelperSpec *helper, GError **error)
{
  static const RtField fields[] = { { "command", RT_SHAPE_TEXT, TRUE },
                                    { "installHint", RT_SHAPE_STRING },
                                    { NULL } };
  const char *hint = rt_json_string (json_node_get_object (node), "installHint");

  helper->required_program = g_strdup (rt_json_string (json_node_get_object (node), "command"));
  helper->install_hint = hint != NULL ? rt_text_summarize (hint, 300) : NULL;
  return rt_shape_check_fields (node, fields, "helper.requires", error);
}

gboolean
rt_ratchet_read_helper (JsonNode *node, RtManifest *manifest, GError **error)
{
  static const RtField fields[] = {
    { "command", RT_SHAPE_WORDS, TRUE },
    { "env", RT_SHAPE_OBJECT },
    { "ready", RT_SHAPE_OBJECT },
    { "requires", RT_SHAPE_OBJECT },
    { NULL },
  };
  JsonObject *json = json_node_get_object (node);
  JsonNode *ready = rt_json_member (json, "ready");
  JsonNode *requirement = rt_json_member (json, "requires");
  RtHelperSpec *helper = manifest->helper = g_new0 (RtHelperSpec, 1);

  return rt_shape_check_fields (node, fields, "helper", error)
         && read_arguments (rt_json_array (json, "command"), &helper->command, manifest, "helper",
                            "command", error)
         && read_env (rt_json_object (json, "env"), &helper->env, manifest, "helper.env", error)
         && (ready == NULL || read_ready (ready, manifest, error))
         && (requirement == NULL || read_requires (requirement, helper, error));
}

static gboolean
read_reaction (JsonNode *node, const char *path, RtManifest *manifest, GError **error)
{
  JsonObject *json = rt_json_node_object (node);
  gboolean runs = rt_json_string_is (json, "do", "run");
  const RtField while_fields[] = {
    { "while", RT_SHAPE_STRING, TRUE, CHOICES ("agents.working") },
    { "do", RT_SHAPE_STRING, TRUE, CHOICES ("awake") },
    { NULL },
  };
  const RtField on_fields[] = {
    { "on", RT_SHAPE_STRING, TRUE,
      CHOICES ("ratchet.started", "ratchet.stopping", "agent.started", "agent.working",
               "agent.question", "agent.permission", "agent.finished") },
    { "do", RT_SHAPE_STRING, TRUE, reaction_kinds },
    { "text", RT_SHAPE_TEXT, !runs },
    { "command", RT_SHAPE_WORDS, runs },
    { NULL },
  };
  RtReaction reaction;

  if (rt_json_member (json, "while") != NULL || rt_json_string_is (json, "do", "awake"))
    return manifest->keeps_awake = rt_shape_check_fields (node, while_fields, path, error);
  if (!rt_shape_check_fields (node, on_fields, path, error))
    return FALSE;
  if (json_object_has_member (json, runs ? "text" : "command"))
    return rt_shape_fail (error, path, runs ? "text" : "command", _ ("does not go with “%s”"),
                          rt_json_string (json, "do"));
  if (rt_json_string_is (json, "do", "note")
      && g_str_has_prefix (rt_json_string (json, "on"), "ratchet."))
    return rt_shape_fail (error, path, "on", _ ("a note needs an agent, so it cannot react to %s"),
                          rt_json_string (json, "on"));
  reaction = (RtReaction){
    g_strdup (rt_json_string (json, "on")),
    index_of (reaction_kinds, rt_json_string (json, "do")),
    g_strdup (rt_json_string (json, "text")),
    runs ? rt_json_dup_strv (rt_json_array (json, "command")) : NULL,
  };
  g_ptr_array_add (manifest->reactions, g_memdup2 (&reaction, sizeof reaction));
  return TRUE;
}

gboolean
rt_ratchet_read_reactions (JsonNode *node, RtManifest *manifest, GError **error)
{
  JsonArray *reactions = json_node_get_array (node);

  if (!check_count (rt_json_length (reactions), "reactions", error))
    return FALSE;
  for (guint i = 0; i < rt_json_length (reactions); i++)
    {
      g_autofree char *path = g_strdup_printf ("reactions[%u]", i);

      if (!read_reaction (json_array_get_element (reactions, i), path, manifest, error))
        return FALSE;
    }
  return TRUE;
}
