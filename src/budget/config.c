#include "budget/config.h"

#include "base/error.h"
#include "base/text.h"
#include "budget/format.h"
#include "budget/glob.h"
#include "budget/languages.h"

#include <glib/gi18n.h>

/* Each is tried on every file. */
#define MAX_GLOB_BYTES 1000

static void
group_rule_free (gpointer data)
{
  RtGroupRule *rule = data;

  g_ptr_array_unref (rule->include);
  g_ptr_array_unref (rule->exclude);
  g_strfreev (rule->extensions);
  g_free (rule);
}

void
rt_budget_config_free (RtBudgetConfig *self)
{
  json_object_unref (self->json);
  json_object_unref (self->limits.groups);
  json_object_unref (self->limits.files);
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

static gboolean
reject (GError **error, const char *section, const char *key, const char *problem)
{
  return rt_fail (error, RT_ERROR_INVALID, "“%s%s%s” %s", section, *section ? "." : "", key,
                  problem);
}

/* Numbers may be written as strings or with fractions. An absent one leaves `number` alone. */
static gboolean
read_number (JsonObject *object, const char *section, const char *key, gint64 *number,
             GError **error)
{
  JsonNode *node = json_object_get_member (object, key);
  g_autofree char *text = g_strdup (rt_json_string (object, key));
  double value = -1;

  if (node == NULL)
    return TRUE;
  if (text != NULL)
    {
      char *end;

      value = g_ascii_strtod (g_strstrip (text), &end);
      value = end == text || *end != '\0' ? -1 : value;
    }
  else if (json_node_get_value_type (node) == G_TYPE_INT64
           || json_node_get_value_type (node) == G_TYPE_DOUBLE)
    value = json_node_get_double (node);
  if (!(value >= 0 && value <= (double) RT_BUDGET_MAX_LINES))
    return reject (error, section, key, _ ("must be a number from 0 to 1,000,000,000,000"));
  *number = (gint64) value;
  return TRUE;
}

static gboolean
read_limits (JsonObject *json, const char *section, JsonObject *numbers, GError **error)
{
  JsonObject *object = rt_json_object (json, section);
  g_autoptr (GList) keys = rt_json_list_keys (object);

  if (object == NULL && json_object_has_member (json, section))
    return reject (error, "", section, _ ("must be an object of numbers"));
  for (GList *key = keys; key != NULL; key = key->next)
    {
      g_autofree char *name = rt_budget_json_bytes (key->data);
      gint64 number = 0;

      if (!read_number (object, section, key->data, &number, error))
        return FALSE;
      json_object_set_int_member (numbers, name, number);
    }
  return TRUE;
}

static gboolean
check_strings (JsonObject *group, const char *section, const char *key, GError **error)
{
  JsonArray *array = rt_json_array (group, key);
  JsonNode *node = json_object_get_member (group, key);
  gboolean valid = array != NULL || node == NULL || JSON_NODE_HOLDS_NULL (node);

  for (guint i = 0; i < rt_json_length (array); i++)
    if (rt_json_string_at (array, i) == NULL)
      valid = FALSE;
    else if (strlen (rt_json_string_at (array, i)) > MAX_GLOB_BYTES)
      return reject (error, section, key, _ ("has an entry of more than 1,000 bytes"));
  return valid || reject (error, section, key, _ ("must be a list of strings, in [ and ]"));
}

static GPtrArray *
read_globs (RtBudgetConfig *self, JsonArray *patterns)
{
  GPtrArray *globs = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_glob_free);

  for (guint i = 0; i < rt_json_length (patterns); i++)
    {
      g_autofree char *pattern = rt_budget_json_bytes (rt_json_string_at (patterns, i));

      g_ptr_array_add (globs, rt_glob_new (pattern));
      if (g_str_has_suffix (pattern, "/") || *pattern == '/' || g_str_has_prefix (pattern, "./"))
        {
          g_autofree char *shown = rt_text_reveal_line (pattern);

          g_ptr_array_add (
              self->warnings,
              g_strdup_printf (_ ("the glob “%s” matches no file; write a folder as name/**"),
                               shown));
        }
    }
  return globs;
}

static gboolean
read_group (RtBudgetConfig *self, const char *name, JsonObject *group, GError **error)
{
  static const char *const reserved[] = { RT_BUDGET_TARGET_FILE_LINES, RT_BUDGET_TARGET_SLACK,
                                          RT_BUDGET_TARGET_SCOPE, NULL };
  g_autofree char *section = g_strconcat ("groups.", name, NULL);
  RtGroupRule *rule;

  if (g_strv_contains (reserved, name) || rt_budget_target_path (name) != NULL)
    return reject (error, "groups", name, _ ("has the name of another limit; rename the group"));
  if (group == NULL)
    return reject (error, "groups", name, _ ("must be an object"));
  if (!check_strings (group, section, "include", error)
      || !check_strings (group, section, "exclude", error)
      || !check_strings (group, section, "extensions", error))
    return FALSE;
  rule = g_new0 (RtGroupRule, 1);
  rule->name = name;
  rule->include = read_globs (self, rt_json_array (group, "include"));
  rule->exclude = read_globs (self, rt_json_array (group, "exclude"));
  rule->extensions = rt_json_dup_strv (rt_json_array (group, "extensions"));
  for (guint i = 0; rule->extensions[i] != NULL; i++)
    rule->counts_code |= rt_extension_is_code (rule->extensions[i]);
  g_ptr_array_add (self->groups, rule);
  return TRUE;
}

/* Takes `json`. */
static RtBudgetConfig *
read_config (JsonObject *json, GError **error)
{
  g_autoptr (RtBudgetConfig) self = g_new0 (RtBudgetConfig, 1);
  JsonObject *groups = rt_json_object (json, "groups");
  g_autoptr (GList) names = rt_json_list_keys (groups);
  gint64 version = 1;

  self->json = json;
  self->groups = g_ptr_array_new_with_free_func (group_rule_free);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->limits =
      (RtBudgetLimits){ json_object_new (), json_object_new (), RT_BUDGET_DEFAULT_FILE_LINES };
  if (!read_number (json, "", "version", &version, error)
      || (version != 1 && !reject (error, "", "version", _ ("must be 1, or ratchet is too old")))
      || (groups == NULL && !reject (error, "", "groups", _ ("must be an object of groups")))
      || !read_number (json, "", "max_file_lines", &self->limits.max_file_lines, error)
      || !read_number (json, "", "slack", &self->limits.slack, error)
      || !read_limits (json, "ceilings", self->limits.groups, error)
      || !read_limits (json, "file_ceilings", self->limits.files, error))
    return NULL;
  for (GList *name = names; name != NULL; name = name->next)
    if (!read_group (self, name->data, rt_json_object (groups, name->data), error))
      return NULL;
  return g_steal_pointer (&self);
}

RtBudgetConfig *
rt_budget_config_parse (const char *text, GError **error)
{
  JsonObject *json = rt_budget_json_parse (text, error);
  RtBudgetConfig *self = json != NULL ? read_config (json, error) : NULL;

  if (self == NULL)
    g_prefix_error (error, "%s: ", RT_BUDGET_CONFIG);
  return self;
}

static JsonNode *
group_json (const char *const *include, const char *const *exclude, const char *const *extensions)
{
  return rt_json_take_object (rt_json_build ("include", rt_json_of_strv (include), "exclude",
                                             rt_json_of_strv (exclude), "extensions",
                                             rt_json_of_strv (extensions), NULL));
}

RtBudgetConfig *
rt_budget_config_new (const char *const *extensions)
{
  static const char *const tests[] = {
    "**/test_*",  "**/*_test.*",   "**/*_tests.*",    "**/*.test.*", "**/*.spec.*", "**/tests/**",
    "**/test/**", "**/testing/**", "**/__tests__/**", "**/spec/**",  NULL
  };
  static const char *const all[] = { "**", NULL };
  static const char *const none[] = { NULL };
  JsonObject *groups = rt_json_build ("source", group_json (all, tests, extensions), "tests",
                                      group_json (tests, none, extensions), NULL);

  return read_config (rt_json_build ("version", rt_json_of_int (1), "max_file_lines",
                                     rt_json_of_int (RT_BUDGET_DEFAULT_FILE_LINES), "slack",
                                     rt_json_of_int (0), "groups", rt_json_take_object (groups),
                                     NULL),
                      NULL);
}

char *
rt_budget_config_print (RtBudgetConfig *self)
{
  g_autoptr (GList) paths =
      g_list_sort (json_object_get_members (self->limits.files), (GCompareFunc) strcmp);
  g_autoptr (JsonNode) node = rt_json_take_object (rt_json_copy (self->json));
  JsonObject *json = json_node_get_object (node);
  JsonObject *files = json_object_new ();

  for (GList *path = paths; path != NULL; path = path->next)
    json_object_set_int_member (files, path->data,
                                rt_budget_limits_find (self->limits.files, path->data));
  json_object_set_int_member (json, "max_file_lines", self->limits.max_file_lines);
  json_object_set_int_member (json, "slack", self->limits.slack);
  json_object_set_member (json, "ceilings", rt_json_of_object (self->limits.groups));
  json_object_set_object_member (json, "file_ceilings", files);
  return rt_budget_json_print (node, TRUE);
}

gboolean
rt_budget_config_check_ceilings (const RtBudgetConfig *self, GError **error)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      const char *name = rt_budget_config_group_name (self, i);

      if (rt_budget_limits_find (self->limits.groups, name) == RT_NO_LIMIT)
        return rt_fail (
            error, RT_ERROR_INVALID,
            _ ("%s: “ceilings.%s” is missing. A human gives a new group its ceiling with: ratchet grant +N --group %s --reason \"<why>\""),
            RT_BUDGET_CONFIG, name, name);
    }
  return TRUE;
}

static gboolean
any_matches (GPtrArray *globs, const char *path)
{
  for (guint i = 0; i < globs->len; i++)
    if (rt_glob_matches (globs->pdata[i], path))
      return TRUE;
  return FALSE;
}

int
rt_budget_config_place (const RtBudgetConfig *self, const char *path, gboolean *is_stray)
{
  RtExtension extension;
  int stray_group = -1;

  rt_extension_init (&extension, path);
  *is_stray = FALSE;
  for (guint i = 0; i < self->groups->len; i++)
    {
      const RtGroupRule *rule = self->groups->pdata[i];
      gboolean listed = rule->extensions[0] == NULL
                        || g_strv_contains ((const char *const *) rule->extensions, extension.text);

      if (!listed
          && (stray_group >= 0 || !rule->counts_code
              || (*extension.text != '\0' && !rt_extension_is_code (extension.text))))
        continue;
      if (!any_matches (rule->include, path) || any_matches (rule->exclude, path))
        continue;
      if (listed)
        return (int) i;
      stray_group = (int) i;
    }
  *is_stray = stray_group >= 0;
  return stray_group;
}
