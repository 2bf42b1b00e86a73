#include "base/text.h"

#include <sys/random.h>

static gboolean
is_invisible (gunichar c)
{
  switch (g_unichar_type (c))
    {
    case G_UNICODE_CONTROL:
    case G_UNICODE_LINE_SEPARATOR:
    case G_UNICODE_PARAGRAPH_SEPARATOR:
      return TRUE;
    case G_UNICODE_FORMAT:
      /* The two joiners are part of spelling in Persian, in Indic scripts and in emoji. */
      return c != 0x200C && c != 0x200D;
    default:
      return FALSE;
    }
}

/* Appends the character at `at`, and returns where the next one starts. */
static const char *
append_revealed (GString *shown, const char *at)
{
  gunichar c = g_utf8_get_char_validated (at, -1);

  if (!g_unichar_validate (c))
    {
      g_string_append (shown, "\uFFFD");
      return at + 1;
    }
  if (is_invisible (c))
    g_string_append_printf (shown, "\\u{%X}", c);
  else
    g_string_append_unichar (shown, c);
  return g_utf8_next_char (at);
}

static char *
reveal (const char *text, const char *line_break, const char *tab)
{
  GString *shown = g_string_new (NULL);

  while (text != NULL && *text != '\0')
    {
      if (*text == '\n' || *text == '\t')
        g_string_append (shown, *text++ == '\n' ? line_break : tab);
      else if (g_ascii_isprint (*text))
        g_string_append_c (shown, *text++);
      else
        text = append_revealed (shown, text);
    }
  return g_string_free (shown, FALSE);
}

char *
rt_text_reveal (const char *text)
{
  return reveal (text, "\n", "\t");
}

char *
rt_text_reveal_line (const char *text)
{
  return reveal (text, "\\n", "\\t");
}

char *
rt_text_summarize (const char *text, guint max_chars)
{
  GString *shown = g_string_new (NULL);

  for (guint count = 0; !rt_text_is_blank (text); count++)
    {
      gboolean spaced = g_ascii_isspace (*text) && count > 0;

      count += spaced;
      if (count >= max_chars)
        {
          g_string_append (shown, "…");
          break;
        }
      if (spaced)
        g_string_append_c (shown, ' ');
      while (g_ascii_isspace (*text))
        text++;
      text = append_revealed (shown, text);
    }
  return g_string_free (shown, FALSE);
}

gboolean
rt_text_is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\n\r\f")] == '\0';
}

gboolean
rt_text_is_word (const char *text, const char *others, gsize max_length)
{
  gsize length = 0;

  for (; text[length] != '\0'; length++)
    if (!g_ascii_isalnum (text[length]) && strchr (others, text[length]) == NULL)
      return FALSE;
  return length > 0 && length <= max_length;
}

gboolean
rt_text_is_host (const char *host)
{
  g_autofree char *ascii = host != NULL ? g_hostname_to_ascii (host) : NULL;

  return ascii != NULL && (g_hostname_is_ip_address (host) || rt_text_is_word (ascii, "-._", 255));
}

void
rt_text_append_item (GString *list, const char *separator, const char *item)
{
  if (list->len > 0)
    g_string_append (list, separator);
  g_string_append (list, item);
}

gboolean
rt_text_set (char **slot, const char *text)
{
  char *copy;

  if (g_strcmp0 (*slot, text) == 0)
    return FALSE;
  copy = g_strdup (text);
  g_free (*slot);
  *slot = copy;
  return TRUE;
}

char *
rt_text_random_hex (guint length)
{
  char *digits = g_malloc0 (length + 1);

  if (getentropy (digits, length) != 0)
    g_error ("The kernel gave no random bytes");
  for (guint i = 0; i < length; i++)
    digits[i] = "0123456789abcdef"[digits[i] & 0xF];
  return digits;
}
