#include "plugins/model/setting.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define REFERENCE "${settings."
#define MAX_FILLED_BYTES (1 << 20)

RtPluginSetting *
rt_plugin_setting_new (const char *key, const char *label, RtSettingType type)
{
  RtPluginSetting setting = { g_strdup (key), rt_text_summarize (label, 120), type, NULL, -INFINITY,
                              INFINITY };

  return g_memdup2 (&setting, sizeof setting);
}

void
rt_plugin_setting_free (RtPluginSetting *self)
{
  g_free (self->key);
  g_free (self->label);
  g_free (self->default_value);
  g_free (self);
}

char *
rt_setting_format_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text, "%.15g", number));
}

static char *
parse_number (const RtPluginSetting *self, const char *text, GError **error)
{
  char *end;
  double number = g_ascii_strtod (text, &end);
  g_autofree char *min = rt_setting_format_number (self->min);
  g_autofree char *max = rt_setting_format_number (self->max);

  if (end == text || !rt_text_is_blank (end) || !isfinite (number))
    /* Translators: it takes a decimal point. Say so if your language writes a comma. */
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be a number"), self->label);
  else if (number >= self->min && number <= self->max)
    return rt_setting_format_number (number);
  else if (isfinite (self->min) && isfinite (self->max))
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be between %s and %s"), self->label, min, max);
  else if (isfinite (self->min))
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be at least %s"), self->label, min);
  else
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be at most %s"), self->label, max);
  return NULL;
}

static gboolean
check_json (const char *text, GError **error)
{
  g_autoptr (JsonObject) object = rt_json_parse_object (text, -1, error);

  if (object == NULL)
    g_prefix_error (error, "%s: ", _ ("Type a JSON object, such as {\"limit\": 5}"));
  return object != NULL;
}

char *
rt_plugin_setting_parse (const RtPluginSetting *self, const char *text, GError **error)
{
  if (self->type == RT_SETTING_NUMBER)
    return parse_number (self, text, error);
  if (self->type == RT_SETTING_STRING && strlen (text) > RT_SETTING_MAX_BYTES)
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be at most %d bytes long"), self->label,
             RT_SETTING_MAX_BYTES);
  else if (self->type == RT_SETTING_STRING)
    return !self->is_json || check_json (text, error) ? g_strdup (text) : NULL;
  else if (g_str_equal (text, "true") || g_str_equal (text, "on"))
    return g_strdup ("true");
  else if (g_str_equal (text, "false") || g_str_equal (text, "off"))
    return g_strdup ("false");
  else
    rt_fail (error, RT_ERROR_INVALID, _ ("%s must be true or false"), self->label);
  return NULL;
}

char *
rt_setting_value_from_json (JsonNode *node)
{
  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node))
    return NULL;
  if (json_node_get_value_type (node) == G_TYPE_STRING)
    return json_node_dup_string (node);
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return g_strdup (json_node_get_boolean (node) ? "true" : "false");
  return rt_setting_format_number (json_node_get_double (node));
}

JsonNode *
rt_setting_value_to_json (RtSettingType type, const char *value)
{
  gint64 whole;

  if (value == NULL || type == RT_SETTING_STRING)
    return rt_json_of_string (value);
  if (type == RT_SETTING_BOOLEAN)
    return rt_json_of_bool (g_str_equal (value, "true"));
  if (g_ascii_string_to_signed (value, 10, G_MININT64, G_MAXINT64, &whole, NULL))
    return rt_json_of_int (whole);
  return rt_json_of_double (g_ascii_strtod (value, NULL));
}

static const char *
look_up (GHashTable *values, const char *key, GError **error)
{
  const char *value = g_hash_table_lookup (values, key);
  g_autofree char *shown = value == NULL ? rt_text_summarize (key, 60) : NULL;

  if (value == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("unknown setting %s"), shown);
  return value;
}

/* `filled` counts the bytes of the values, over all texts that belong together. */
static char *
expand (const char *text, GHashTable *values, gsize *filled, GError **error)
{
  g_autoptr (GString) expanded = g_string_new (NULL);
  const char *start;
  const char *end;

  while ((start = strstr (text, REFERENCE)) != NULL && (end = strchr (start, '}')) != NULL)
    {
      g_autofree char *key =
          g_strndup (start + strlen (REFERENCE), end - start - strlen (REFERENCE));
      const char *value = look_up (values, key, error);

      if (value == NULL)
        return NULL;
      if ((*filled += strlen (value)) > MAX_FILLED_BYTES)
        {
          rt_fail (error, RT_ERROR_INVALID, _ ("its settings would fill in more than 1 MiB"));
          return NULL;
        }
      g_string_append (g_string_append_len (expanded, text, start - text), value);
      text = end + 1;
    }
  return g_string_free (g_string_append (g_steal_pointer (&expanded), text), FALSE);
}

char *
rt_values_expand (const char *text, GHashTable *values, GError **error)
{
  return expand (text, values, &(gsize){ 0 }, error);
}

GStrv
rt_values_expand_words (const char *const *words, GHashTable *values, GError **error)
{
  guint count = words != NULL ? g_strv_length ((GStrv) words) : 0;
  g_auto (GStrv) expanded = g_new0 (char *, count + 1);
  gsize filled = 0;

  for (guint i = 0; i < count; i++)
    if ((expanded[i] = expand (words[i], values, &filled, error)) == NULL)
      return NULL;
  return g_steal_pointer (&expanded);
}

static char *
expand_variable (JsonObject *env, const char *name, GHashTable *values, gsize *filled,
                 GError **error)
{
  JsonObject *choice = rt_json_object (env, name);
  const char *flag;

  if (choice == NULL)
    return expand (rt_json_string (env, name), values, filled, error);
  flag = look_up (values, rt_json_string (choice, "if"), error);
  if (flag == NULL)
    return NULL;
  return expand (rt_json_string (choice, g_str_equal (flag, "true") ? "then" : "else"), values,
                 filled, error);
}

JsonObject *
rt_values_expand_env (JsonObject *env, GHashTable *values, GError **error)
{
  g_autoptr (JsonObject) expanded = json_object_new ();
  gsize filled = 0;
  g_autoptr (GList) names = rt_json_list_keys (env);

  for (GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *value = expand_variable (env, name->data, values, &filled, error);

      if (value == NULL)
        return NULL;
      json_object_set_string_member (expanded, name->data, value);
    }
  return g_steal_pointer (&expanded);
}
