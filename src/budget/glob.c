#include "budget/glob.h"

struct _RtGlob
{
  char *pattern;
  char *clue; /* Its longest literal part, which rules out most paths at once. */
};

RtGlob *
rt_glob_new (const char *pattern)
{
  RtGlob *self = g_new0 (RtGlob, 1);
  const char *clue = "";
  gsize longest = 0;

  for (const char *at = pattern; *at != '\0';)
    {
      gsize length = strcspn (at, "*?");

      if (length > longest)
        {
          clue = at;
          longest = length;
        }
      at += length > 0 ? length : g_str_has_prefix (at, "**/") ? 3 : 1;
    }
  self->pattern = g_strdup (pattern);
  self->clue = g_strndup (clue, longest);
  return self;
}

void
rt_glob_free (RtGlob *self)
{
  g_free (self->pattern);
  g_free (self->clue);
  g_free (self);
}

static gsize
character_length (const char *at)
{
  return g_unichar_validate (g_utf8_get_char_validated (at, -1)) ? g_utf8_skip[(guchar) *at] : 1;
}

/* `ends[i]` says that the pattern so far can match the path's first i bytes. This extends that by
 * the part of the pattern at `at`, and returns the rest. */
static const char *
advance (const char *at, const char *path, gsize length, guint8 *ends)
{
  gsize width = strcspn (at, "*?");
  guint8 open = FALSE;

  if (at[0] == '*')
    {
      gboolean is_utf8 = g_utf8_validate (path, -1, NULL);

      width = at[1] != '*' ? 1 : at[2] != '/' ? 2 : 3;
      for (gsize i = 0; i <= length; i++)
        {
          gboolean after_slash = i > 0 && path[i - 1] == '/';
          gboolean inside = i < length && (path[i] & 0xC0) == 0x80 && is_utf8;

          open = ends[i] || (open && !(width == 1 && after_slash));
          ends[i] = ends[i] || (open && !inside && (width < 3 || after_slash));
        }
      return at + width;
    }
  for (gsize i = length + 1; i-- > 0;)
    if (ends[i])
      {
        ends[i] = FALSE;
        if (width > 0 && strncmp (path + i, at, width) == 0)
          ends[i + width] = TRUE;
        else if (width == 0 && i < length && path[i] != '/')
          ends[i + character_length (path + i)] = TRUE;
      }
  return at + MAX (width, 1);
}

gboolean
rt_glob_matches (const RtGlob *self, const char *path)
{
  g_autofree guint8 *ends = NULL;
  gsize length;

  if (strstr (path, self->clue) == NULL)
    return FALSE;
  if (g_str_equal (self->pattern, "**"))
    return TRUE;
  length = strlen (path);
  ends = g_malloc0 (length + 1);
  ends[0] = TRUE;
  for (const char *at = self->pattern; *at != '\0';)
    {
      /* A final pair of stars takes whatever is left. */
      if (g_str_equal (at, "**"))
        return memchr (ends, TRUE, length + 1) != NULL;
      at = advance (at, path, length, ends);
    }
  return ends[length];
}
