#include "away/commands.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define BLANKS " \t"

/* What means nothing to bash or zsh inside a word. */
#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=:,./@%"

/* Reads one word into `word`, without its quotes. Returns where it ends, or NULL if the shell
 * would make more of it than its text. */
static const char *
read_word (const char *at, GString *word)
{
  /* zsh replaces =name with a path. */
  if (*at == '=')
    return NULL;
  while (*at != '\0' && strchr (BLANKS "&|;", *at) == NULL)
    {
      gboolean quoted = *at == '\'' || *at == '"';
      gsize length =
          quoted ? strcspn (at + 1, *at == '"' ? "\"$`\\!\n" : "'\n") : strspn (at, PLAIN);

      if (quoted ? at[length + 1] != *at : length == 0)
        return NULL;
      g_string_append_len (word, at + quoted, (gssize) length);
      at += length + (quoted ? 2 : 0);
    }
  return at;
}

/* Reads the words of one command, and moves `at` to what follows it. NULL if it is not plain. */
static GStrv
read_command (const char **at)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  gboolean named = FALSE;

  for (*at += strspn (*at, BLANKS); **at != '\0' && strchr ("&|;", **at) == NULL;
       *at += strspn (*at, BLANKS))
    {
      g_autoptr (GString) word = g_string_new (NULL);
      const char *end = read_word (*at, word);

      if (end == NULL)
        return NULL;

      /* Up to the command's name, quotes decide what is an assignment or a keyword. */
      if (!named)
        g_string_append_len (g_string_truncate (word, 0), *at, end - *at);
      named |= strchr (word->str, '=') == NULL;
      g_strv_builder_add (words, word->str);
      *at = end;
    }
  return named ? g_strv_builder_end (words) : NULL;
}

static GStrv
read_only_command (const char *line)
{
  g_auto (GStrv) words = read_command (&line);

  return *line == '\0' ? g_steal_pointer (&words) : NULL;
}

gboolean
rt_away_is_plain_command (const char *line)
{
  g_auto (GStrv) words = read_only_command (line);

  return words != NULL;
}

static gboolean
is_open_ended (const char *entry)
{
  return g_str_has_suffix (entry, " *");
}

static GStrv
read_entry (const char *entry)
{
  g_autofree char *fixed = g_strndup (entry, strlen (entry) - is_open_ended (entry));

  return read_only_command (fixed);
}

static const char *
find_entry (GStrv words, const char *const *entries)
{
  for (guint i = 0; entries[i] != NULL; i++)
    {
      g_auto (GStrv) wanted = read_entry (entries[i]);
      guint same = 0;

      if (wanted == NULL)
        continue;
      while (wanted[same] != NULL && g_strcmp0 (wanted[same], words[same]) == 0)
        same++;
      if (wanted[same] == NULL && (words[same] == NULL || is_open_ended (entries[i])))
        return entries[i];
    }
  return NULL;
}

char *
rt_away_match_command (const char *line, const char *const *entries)
{
  g_autoptr (GString) matched = g_string_new (NULL);
  const char *at = line;

  if (strnlen (line, RT_AWAY_MAX_COMMAND_BYTES + 1) > RT_AWAY_MAX_COMMAND_BYTES)
    return NULL;

  /* Taken literally, the * of an entry would stand for all files. */
  if (g_strv_contains (entries, line) && !is_open_ended (line))
    return g_strdup (line);
  while (TRUE)
    {
      g_auto (GStrv) words = read_command (&at);
      const char *entry = words != NULL ? find_entry (words, entries) : NULL;

      if (entry == NULL)
        return NULL;
      rt_text_append_item (matched, ", ", entry);
      if (*at == '\0')
        return g_strdup (matched->str);
      if (g_str_has_prefix (at, "&&") || g_str_has_prefix (at, "||"))
        at += 2;
      else if (*at != '&')
        at++;
    }
}

gboolean
rt_away_check_entry (const char *entry, GError **error)
{
  g_autofree char *revealed = rt_text_reveal_line (entry);
  g_auto (GStrv) words = NULL;

  if (rt_text_is_blank (entry) || g_str_equal (entry, "*"))
    return rt_fail (error, RT_ERROR_USAGE, _ ("Name a command, such as “npm test”"));
  if (strlen (entry) > RT_AWAY_MAX_COMMAND_BYTES)
    return rt_fail (error, RT_ERROR_USAGE, _ ("A command can be at most %d bytes long"),
                    RT_AWAY_MAX_COMMAND_BYTES);
  if (!g_str_equal (revealed, entry))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("A command must be one line, with no invisible characters: %s"), revealed);
  words = read_entry (entry);
  if (words == NULL && is_open_ended (entry))
    return rt_fail (
        error, RT_ERROR_USAGE,
        _ ("Only one plain command can end in *, with nothing chained, substituted or redirected"));
  return TRUE;
}
