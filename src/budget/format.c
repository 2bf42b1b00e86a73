#include "budget/format.h"

#include "base/text.h"
#include "budget/budget.h"

#include <glib/gi18n.h>

/* The parser takes no lone surrogate, so a stray byte crosses it as a private character. */
#define STRAY_BYTES 0x10FF00

static void
print_string (GString *out, const char *text)
{
  static const char escaped[] = "\"\\\b\f\n\r\t";
  g_autofree char *bytes = rt_budget_json_bytes (text);

  g_string_append_c (out, '"');
  for (const char *at = bytes; *at != '\0';)
    {
      gunichar c = g_utf8_get_char_validated (at, -1);
      gboolean valid = g_unichar_validate (c);
      const char *special = strchr (escaped, *at);

      if (!valid)
        g_string_append_printf (out, "\\udc%02x", (guchar) *at);
      else if (special != NULL)
        g_string_append_printf (out, "\\%c", "\"\\bfnrt"[special - escaped]);
      else if (g_ascii_isprint (*at))
        g_string_append_c (out, *at);
      else if (c < 0x10000)
        g_string_append_printf (out, "\\u%04x", c);
      else
        g_string_append_printf (out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
      at = valid ? g_utf8_next_char (at) : at + 1;
    }
  g_string_append_c (out, '"');
}

/* A negative `depth` keeps all on one line. */
static void
print_node (GString *out, JsonNode *node, int depth)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) items = NULL;

  if (rt_json_node_string (node) != NULL)
    {
      print_string (out, rt_json_node_string (node));
      return;
    }
  if (object == NULL && !JSON_NODE_HOLDS_ARRAY (node))
    {
      g_autofree char *text = rt_json_print (node, FALSE);

      g_string_append (out, text);
      return;
    }
  items = object != NULL ? json_object_get_members (object)
                         : json_array_get_elements (json_node_get_array (node));
  if (object != NULL && depth < 0)
    items = g_list_sort (items, (GCompareFunc) strcmp);
  g_string_append_c (out, object != NULL ? '{' : '[');
  for (GList *item = items; item != NULL; item = item->next)
    {
      if (item != items)
        g_string_append (out, depth < 0 ? ", " : ",");
      if (depth >= 0)
        g_string_append_printf (out, "\n%*s", 2 * depth + 2, "");
      if (object != NULL)
        {
          print_string (out, item->data);
          g_string_append (out, ": ");
        }
      print_node (out, object != NULL ? json_object_get_member (object, item->data) : item->data,
                  depth < 0 ? depth : depth + 1);
    }
  if (items != NULL && depth >= 0)
    g_string_append_printf (out, "\n%*s", 2 * depth, "");
  g_string_append_c (out, object != NULL ? '}' : ']');
}

char *
rt_budget_json_print (JsonNode *node, gboolean indented)
{
  GString *out = g_string_new (NULL);

  print_node (out, node, indented ? 0 : -1);
  return g_string_free (g_string_append (out, indented ? "\n" : ""), FALSE);
}

JsonNode *
rt_budget_json_of_bytes (const char *bytes)
{
  return json_node_init_string (json_node_alloc (), bytes);
}

JsonObject *
rt_budget_json_parse (const char *text, GError **error)
{
  g_autoptr (GString) safe = g_string_new (NULL);

  for (const char *at = text; *at != '\0';)
    {
      gsize length = *at == '\\' ? strnlen (at, 2) : strcspn (at, "\\");

      if (g_ascii_strncasecmp (at, "\\ud", 3) == 0 && at[3] != '\0' && strchr ("89abAB", at[3]))
        length = strnlen (at, 8); /* Up to the digits of the pair's second half. */
      else if (g_ascii_strncasecmp (at, "\\udc", 4) == 0 && g_ascii_xdigit_value (at[4]) >= 8
               && g_ascii_isxdigit (at[5]))
        {
          g_string_append_unichar (safe, STRAY_BYTES + g_ascii_xdigit_value (at[4]) * 16
                                             + g_ascii_xdigit_value (at[5]));
          at += 6;
          continue;
        }
      g_string_append_len (safe, at, (gssize) length);
      at += length;
    }
  return rt_json_parse_object (safe->str, (gssize) safe->len, error);
}

char *
rt_budget_json_bytes (const char *text)
{
  char *bytes = g_strdup (text);
  char *to = bytes;

  for (const char *at = text; *at != '\0';)
    {
      gunichar c = *at == '\xF4' ? g_utf8_get_char_validated (at, -1) : 0;
      gboolean stray = c >= STRAY_BYTES + 0x80 && c <= STRAY_BYTES + 0xFF;

      *to++ = stray ? (char) (c - STRAY_BYTES) : *at;
      at += stray ? 4 : 1;
    }
  *to = '\0';
  return bytes;
}

RtBudgetNumber
rt_budget_number (gint64 number)
{
  RtBudgetNumber result = { 0 };
  char digits[24];
  int length = g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, number);

  for (int i = 0; i < length; i++)
    {
      /* Translators: what stands between groups of three digits, as in 12,000. */
      const char *separator = C_ ("thousands", ",");

      if (i > (number < 0) && (length - i) % 3 == 0)
        g_strlcat (result.text, separator, sizeof result.text);
      g_strlcat (result.text, (char[]){ digits[i], '\0' }, sizeof result.text);
    }
  return result;
}

const char *
rt_budget_target_path (const char *target)
{
  return g_str_has_prefix (target, RT_BUDGET_TARGET_FILE) ? target + strlen (RT_BUDGET_TARGET_FILE)
                                                          : NULL;
}

char *
rt_budget_target_describe (const char *target)
{
  gboolean prefixed = rt_budget_target_path (target) != NULL
                      || g_str_equal (target, RT_BUDGET_TARGET_SLACK)
                      || g_str_equal (target, RT_BUDGET_TARGET_SCOPE);

  return rt_text_reveal_line (prefixed ? strchr (target, ':') + 1 : target);
}
