#include "plugins/extras/inline-shells.h"

#define INLINE_SHELL "```!\\s*+((?s:.)*?)```|(?<![^\\s])!`([^`]++)`"

/* Only a guess at what Claude Code lets through. It still judges each of them itself. */
#define ONLY_READS "^(pwd|git (status|diff|log|branch --show-current))( (?!--out|--ext)[\\w.=-]+)*$"

static gboolean
hold_cb (const GMatchInfo *match, GString *out, gpointer held)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *command = g_strstrip (g_match_info_fetch (match, *whole == '!' ? 2 : 1));

  if (*command == '\0' || g_regex_match_simple (ONLY_READS, command, 0, 0))
    {
      g_string_append (out, whole);
      return FALSE;
    }
  g_string_append_printf (
      out, "[the output of `%s`, given with this text; if it is not, get it with Bash]", command);
  if (held != NULL)
    g_ptr_array_add (held, g_steal_pointer (&command));
  return FALSE;
}

char *
rt_inline_shells_hold (const char *markdown, GPtrArray *held)
{
  g_autoptr (GRegex) regex = NULL;
  char *text = NULL;

  if (strstr (markdown, "!`") != NULL || strstr (markdown, "```!") != NULL)
    {
      regex = g_regex_new (INLINE_SHELL, G_REGEX_RAW, 0, NULL);
      text = g_regex_replace_eval (regex, markdown, -1, 0, 0, hold_cb, held, NULL);
    }
  return text != NULL ? text : g_strdup (markdown);
}
