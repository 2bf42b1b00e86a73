#include "transcript/text-compare.h"

#include "base/error.h"

#include <git2.h>
#include <glib/gi18n.h>

/* Past this many bytes on a side, a replaced block is a rewrite, and its words are not compared. */
#define WORDS_LIMIT 16384

typedef struct
{
  RtDiffLine *line;
  RtDiffRange range;
} Word;

/* One side of a replaced block. */
typedef struct
{
  GString *text; /* A word to a line, which makes a line diff a word diff. */
  GArray *words;
} Side;

static int
compare (const void *old_text, gsize old_size, const void *new_text, gsize new_size, guint context,
         git_diff_hunk_cb on_hunk, git_diff_line_cb on_line, gpointer data)
{
  static gsize started;
  git_diff_options options;

  /* Starting reads the system's certificates, which takes tens of milliseconds. */
  if (g_once_init_enter (&started))
    {
      git_libgit2_init ();
      g_once_init_leave (&started, TRUE);
    }
  git_diff_options_init (&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  options.context_lines = context;
  return git_diff_buffers (old_text, old_size, NULL, new_text, new_size, NULL, &options, NULL, NULL,
                           on_hunk, on_line, data);
}

static gboolean
is_word_char (const char *at)
{
  gunichar c = g_utf8_get_char (at);

  /* Scripts with wide characters put no spaces between their words. */
  return c == '_' || g_unichar_ismark (c) || (g_unichar_isalnum (c) && !g_unichar_iswide (c));
}

static void
split_words (Side *side, RtDiffLine *line)
{
  for (const char *at = line->text; *at != '\0' && side->text->len <= WORDS_LIMIT;)
    {
      const char *end = g_utf8_next_char (at);
      Word word = { line, { at - line->text } };

      while (is_word_char (at) && is_word_char (end))
        end = g_utf8_next_char (end);
      word.range.end = end - line->text;
      g_array_append_val (side->words, word);
      g_string_append_c (g_string_append_len (side->text, at, end - at), '\n');
      at = end;
    }
}

static void
mark_words (Side *side, int first, int count)
{
  for (int i = first - 1; i < first - 1 + count; i++)
    {
      Word *word = &g_array_index (side->words, Word, i);
      RtDiffLine *line = word->line;
      RtDiffRange *last;

      if (line->words == NULL)
        line->words = g_array_new (FALSE, FALSE, sizeof (RtDiffRange));
      last = line->words->len > 0 ? &g_array_index (line->words, RtDiffRange, line->words->len - 1)
                                  : NULL;

      /* Changes with only spaces between them read better as one. */
      if (last != NULL && last->end + strspn (line->text + last->end, " ") >= word->range.start)
        last->end = word->range.end;
      else
        g_array_append_val (line->words, word->range);
    }
}

static int
word_hunk_cb (const git_diff_delta *delta, const git_diff_hunk *hunk, void *data)
{
  Side *sides = data;

  mark_words (&sides[0], hunk->old_start, hunk->old_lines);
  mark_words (&sides[1], hunk->new_start, hunk->new_lines);
  return 0;
}

/* Marks on a line that has mostly changed are only noise. */
static gboolean
is_mostly_changed (const RtDiffLine *line)
{
  gsize changed = 0;

  for (guint i = 0; i < line->words->len; i++)
    changed += g_array_index (line->words, RtDiffRange, i).end
               - g_array_index (line->words, RtDiffRange, i).start;
  return changed * 4 > strlen (line->text + strspn (line->text, " \t")) * 3;
}

static void
compare_words (RtDiffLine *block, guint count)
{
  Side sides[2];

  for (guint i = 0; i < 2; i++)
    sides[i] = (Side){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (Word)) };
  for (guint i = 0; i < count; i++)
    split_words (&sides[block[i].kind == RT_DIFF_ADDED], &block[i]);
  if (MAX (sides[0].text->len, sides[1].text->len) <= WORDS_LIMIT)
    compare (sides[0].text->str, sides[0].text->len, sides[1].text->str, sides[1].text->len, 0,
             word_hunk_cb, NULL, sides);
  for (guint i = 0; i < count; i++)
    if (block[i].words != NULL && is_mostly_changed (&block[i]))
      g_clear_pointer (&block[i].words, g_array_unref);
  for (guint i = 0; i < 2; i++)
    {
      g_string_free (sides[i].text, TRUE);
      g_array_unref (sides[i].words);
    }
}

static void
compare_blocks (GArray *array)
{
  RtDiffLine *lines = &g_array_index (array, RtDiffLine, 0);

  for (guint start = 0, end = 0; start < array->len; start = ++end)
    {
      while (end < array->len && lines[end].kind != RT_DIFF_SAME)
        end++;
      if (end > start && lines[start].kind != lines[end - 1].kind)
        compare_words (lines + start, end - start);
    }
}

static const char *
keep_text (RtTextDiff *self, const char *text, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);

  return g_string_chunk_insert (self->strings, valid);
}

static void
clear_line (gpointer data)
{
  g_clear_pointer (&((RtDiffLine *) data)->words, g_array_unref);
}

static int
hunk_cb (const git_diff_delta *delta, const git_diff_hunk *found, void *data)
{
  RtTextDiff *self = data;
  const char *heading = strstr (found->header, " @@ ");
  RtDiffHunk hunk = { found->old_start, found->old_lines, found->new_start, found->new_lines, "" };

  if (heading != NULL)
    hunk.heading = keep_text (self, heading + 4, strcspn (heading + 4, "\n"));
  hunk.lines = g_array_new (FALSE, FALSE, sizeof (RtDiffLine));
  g_array_set_clear_func (hunk.lines, clear_line);
  g_array_append_val (self->hunks, hunk);
  return 0;
}

static int
line_cb (const git_diff_delta *delta, const git_diff_hunk *hunk, const git_diff_line *found,
         void *data)
{
  RtTextDiff *self = data;
  RtDiffLine line = { RT_DIFF_SAME, MAX (found->old_lineno, 0), MAX (found->new_lineno, 0) };

  if (found->origin == GIT_DIFF_LINE_ADDITION)
    line.kind = RT_DIFF_ADDED;
  else if (found->origin == GIT_DIFF_LINE_DELETION)
    line.kind = RT_DIFF_REMOVED;
  else if (found->origin != GIT_DIFF_LINE_CONTEXT)
    return 0;
  self->added += line.kind == RT_DIFF_ADDED;
  self->removed += line.kind == RT_DIFF_REMOVED;
  line.no_newline = found->content[found->content_len - 1] != '\n';
  line.text = keep_text (self, found->content, found->content_len - !line.no_newline);
  g_array_append_val (g_array_index (self->hunks, RtDiffHunk, self->hunks->len - 1).lines, line);
  return 0;
}

static void
clear_hunk (gpointer data)
{
  g_array_unref (((RtDiffHunk *) data)->lines);
}

gboolean
rt_text_compare (RtTextDiff *self, GBytes *old_text, GBytes *new_text, guint context,
                 GError **error)
{
  gsize old_size = 0;
  gsize new_size = 0;
  const void *old_data = old_text != NULL ? g_bytes_get_data (old_text, &old_size) : NULL;
  const void *new_data = new_text != NULL ? g_bytes_get_data (new_text, &new_size) : NULL;

  g_array_set_clear_func (self->hunks, clear_hunk);
  if (compare (old_data, old_size, new_data, new_size, context, hunk_cb, line_cb, self) < 0)
    {
      rt_fail (error, RT_ERROR_FAILED, _ ("Cannot compare the texts: %s"),
               git_error_last () != NULL ? git_error_last ()->message : "libgit2");
      return FALSE;
    }
  for (guint i = 0; i < self->hunks->len; i++)
    compare_blocks (g_array_index (self->hunks, RtDiffHunk, i).lines);
  return TRUE;
}
