/* Claude Code forgives front matter that is not YAML, and real plugins rely on it. So each
 * top-level entry is read by itself, and what comes out is spelt so that it has one reading. */
#include "plugins/extras/front-matter.h"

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

static void
filter_entry (const char *entry, GString *out, GPtrArray *refused)
{
  const char *colon = strchrnul (entry, ':');
  g_autofree char *key = g_strstrip (g_strdelimit (g_strndup (entry, colon - entry), "\"'", ' '));
  g_autofree char *value = NULL;

  for (guint i = 0; refused != NULL && i < G_N_ELEMENTS (granting_keys); i++)
    if (g_str_equal (key, granting_keys[i]))
      g_ptr_array_add (refused, (gpointer) granting_keys[i]);
  if (*colon == '\0' || !g_strv_contains (kept_keys, key))
    return;
  value = respell_value (entry);
  g_string_append_printf (out, "%s: %s", key, value != NULL ? value : "");
  if (value == NULL)
    {
      g_autofree char *rest = g_strstrip (g_strdup (colon + 1));

      append_quoted (out, rest);
    }
  g_string_append_c (out, '\n');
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

char *
rt_front_matter_filter (const char *markdown, GPtrArray *refused)
{
  g_autoptr (GString) entries = g_string_new (NULL);
  const char *line = skip_line (markdown);
  const char *end = line;
  gboolean has_front_matter;

  while (*end != '\0' && !is_fence (end))
    end = skip_line (end);
  has_front_matter = is_fence (markdown) && *end != '\0';
  while (has_front_matter && line < end)
    {
      const char *start = line;
      g_autofree char *entry = NULL;

      do
        line = skip_line (line);
      while (line < end && strchr (" \t\r\n-#]", *line) != NULL);
      entry = g_strndup (start, line - start);
      filter_entry (entry, entries, refused);
    }

  /* There is always front matter, so that nothing further down can be taken for it. */
  return g_strconcat ("---\n", entries->len > 0 ? entries->str : "{}\n", "---\n",
                      has_front_matter ? skip_line (end) : markdown, NULL);
}
