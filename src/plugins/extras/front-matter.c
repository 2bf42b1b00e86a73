/* Claude Code forgives front matter that is not YAML, and real plugins rely on it. So each
 * top-level entry is read by itself, and what comes out is spelt so that it has one reading. */
#include "plugins/extras/front-matter.h"

#include "base/json.h"

#include <yaml.h>

static const char *const kept_keys[] = {
  "name",
  "description",
  "when_to_use",
  "argument-hint",
  "arguments",
  "version",
  "license",
  "model",
  "effort",
  "disable-model-invocation",
  "user-invocable",
  "context",
  "agent",
  "paths",
  "tools",
  "disallowedTools",
  "disallowed-tools",
  "skills",
  "color",
  "maxTurns",
  "background",
  NULL,
};

static const char *const granting_keys[] = { "allowed-tools", "hooks", "permissionMode",
                                             "mcpServers", "memory" };

/* A value may neither break its line nor hold the three dashes that end front matter. */
static void
append_quoted (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (g_unichar_iscntrl (character) || character == 0x2028 || character == 0x2029
          || character == '"' || character == '\\' || g_str_has_prefix (c, "---"))
        g_string_append_printf (out, "\\u%04X", character);
      else
        g_string_append_unichar (out, character);
    }
  g_string_append_c (out, '"');
}

static void
append_scalar (GString *out, const yaml_event_t *event)
{
  const char *text = (const char *) event->data.scalar.value;
  gboolean is_literal = g_str_equal (text, "true") || g_str_equal (text, "false")
                        || (*text != '\0' && text[strspn (text, G_CSET_DIGITS)] == '\0');

  if (is_literal && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
    g_string_append (out, text);
  else
    append_quoted (out, text);
}

/* The value of "key: value" if it is a scalar or a flat list of them, else NULL. */
static char *
respell_value (const char *entry)
{
  g_autoptr (GString) out = g_string_new (NULL);
  yaml_event_type_t type = YAML_NO_EVENT;
  guint mappings = 0;
  guint lists = 0;
  guint scalars = 0;
  yaml_parser_t parser;
  yaml_event_t event;

  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, (const guchar *) entry, strlen (entry));
  while (type != YAML_STREAM_END_EVENT && type != YAML_ALIAS_EVENT && mappings < 2 && lists < 2
         && yaml_parser_parse (&parser, &event))
    {
      type = event.type;
      mappings += type == YAML_MAPPING_START_EVENT;
      lists += type == YAML_SEQUENCE_START_EVENT;
      if (type == YAML_SCALAR_EVENT && scalars++ > 0)
        append_scalar (g_string_append (out, scalars > 2 ? ", " : ""), &event);
      yaml_event_delete (&event);
    }
  yaml_parser_delete (&parser);
  if (type != YAML_STREAM_END_EVENT || (lists == 0 && scalars != 2))
    return NULL;
  return g_strdup_printf (lists > 0 ? "[%s]" : "%s", out->str);
}

static const char *
skip_line (const char *line)
{
  const char *end = strchrnul (line, '\n');

  return *end == '\0' ? end : end + 1;
}

static gboolean
is_fence (const char *line)
{
  return strncmp (line, "---", 3) == 0
         && strchr ("\n", line[3 + strspn (line + 3, " \t\r")]) != NULL;
}

/* Puts each entry into `entries`, by its key, and returns the body. Of a repeated key, the last
 * stands. */
static const char *
read_entries (const char *markdown, GHashTable *entries)
{
  const char *line = skip_line (markdown);
  const char *end = line;

  while (*end != '\0' && !is_fence (end))
    end = skip_line (end);
  if (!is_fence (markdown) || *end == '\0')
    return markdown;
  while (line < end)
    {
      const char *start = line;
      const char *colon;

      do
        line = skip_line (line);
      while (line < end && strchr (" \t\r\n-#]", *line) != NULL);
      if ((colon = memchr (start, ':', line - start)) != NULL)
        g_hash_table_insert (
            entries, g_strstrip (g_strdelimit (g_strndup (start, colon - start), "\"'", ' ')),
            g_strndup (start, line - start));
    }
  return skip_line (end);
}

/* NULL if there is no such key. */
static char *
dup_value (GHashTable *entries, const char *key)
{
  const char *entry = g_hash_table_lookup (entries, key);
  g_autofree char *written = entry != NULL ? g_strstrip (g_strdup (strchr (entry, ':') + 1)) : NULL;
  char *value = NULL;
  GString *raw;

  /* To YAML, the usual hint [a] is a list. */
  if (entry != NULL && !(g_str_equal (key, "argument-hint") && *written == '['))
    value = respell_value (entry);
  if (entry == NULL || value != NULL)
    return value;
  raw = g_string_new (NULL);
  append_quoted (raw, written);
  return g_string_free (raw, FALSE);
}

char *
rt_front_matter_filter (const char *markdown, GPtrArray *refused)
{
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) entries = g_string_new (NULL);
  const char *body = read_entries (markdown, written);

  for (guint i = 0; refused != NULL && i < G_N_ELEMENTS (granting_keys); i++)
    if (g_hash_table_contains (written, granting_keys[i]))
      g_ptr_array_add (refused, (gpointer) granting_keys[i]);
  for (guint i = 0; kept_keys[i] != NULL; i++)
    {
      g_autofree char *value = dup_value (written, kept_keys[i]);

      if (value != NULL)
        g_string_append_printf (entries, "%s: %s\n", kept_keys[i], value);
    }

  /* There is always front matter, so that nothing further down can be taken for it. */
  return g_strconcat ("---\n", entries->len > 0 ? entries->str : "{}\n", "---\n", body, NULL);
}

char *
rt_front_matter_dup_text (const char *markdown, const char *key)
{
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (JsonNode) node = NULL;
  g_auto (GStrv) items = NULL;
  g_autofree char *value = NULL;

  read_entries (markdown, written);
  if ((value = dup_value (written, key)) == NULL)
    return NULL;

  /* What is respelt with quotes is also JSON. */
  node = strchr ("\"[", *value) != NULL ? rt_json_parse (value, -1, NULL) : NULL;
  if (node == NULL || !JSON_NODE_HOLDS_ARRAY (node))
    return g_strdup (node != NULL ? rt_json_node_string (node) : value);
  items = rt_json_dup_strv (json_node_get_array (node));
  return g_strjoinv (", ", items);
}
