/* JSON, text for display, and what the owner types. */
#include "fuzz.h"

#include "away/away.h"
#include "away/commands.h"
#include "away/edits.h"
#include "base/paths.h"
#include "base/text.h"
#include "claude/reply.h"
#include "git/start.h"
#include "plugins/codework/jsonc.h"
#include "settings/hours.h"
#include "transcript/text-compare.h"
#include "ui/text/markdown.h"

#include <unistd.h>

static void
fuzz_json (const FuzzInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = rt_json_parse (input->bytes, (gssize) input->length, &error);
  g_autofree char *printed = node != NULL ? rt_json_print (node, FALSE) : NULL;
  g_autoptr (JsonNode) again = node != NULL ? rt_json_parse (printed, -1, NULL) : NULL;
  g_autofree char *reprinted = again != NULL ? rt_json_print (again, FALSE) : NULL;
  JsonObject *output = rt_json_parse_output (input->bytes, (gssize) input->length, NULL);

  /* json-glib must take all that our check lets through. */
  g_assert_true (node != NULL || g_str_has_prefix (error->message, "line "));
  g_assert_cmpstr (reprinted, ==, printed);
  g_assert_true (output != NULL || node == NULL || !JSON_NODE_HOLDS_OBJECT (node));
  if (output != NULL)
    fuzz_assert_printable (output);
}

static void
fuzz_jsonc (const FuzzInput *input)
{
  g_autofree char *blanked = g_strdup (input->text);
  g_autoptr (JsonNode) plain = rt_json_parse (input->text, -1, NULL);

  rt_jsonc_blank (blanked);
  g_assert_cmpuint (strlen (blanked), ==, strlen (input->text));
  g_assert_true (g_utf8_validate (blanked, -1, NULL));
  g_assert_true (plain == NULL || g_str_equal (blanked, input->text));
}

static void
fuzz_display (const FuzzInput *input)
{
  g_autofree char *line = rt_text_reveal_line (input->bytes);
  g_autofree char *lines = rt_text_reveal (input->bytes);
  g_autofree char *summary = rt_text_summarize (input->bytes, 40);
  g_autofree char *reply = rt_reply_summarize (input->text, 40);
  g_autofree char *branch = rt_branch_name_suggest (input->bytes);

  fuzz_assert_line (line);
  fuzz_assert_line (g_strdelimit (lines, "\n\t", ' '));
  fuzz_assert_line (summary);
  fuzz_assert_line (reply);
  g_assert_true (g_regex_match_simple ("\\A(?=.{1,40}\\z)[a-z0-9]+(-[a-z0-9]+)*\\z", branch, 0, 0));
}

static void
link_cb (GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer data, GError **error)
{
  if (g_str_equal (element, "a"))
    g_assert_true (g_strv_contains ((const char *[]){ "http", "https", "mailto", NULL },
                                    g_uri_peek_scheme (values[0])));
  else
    g_assert_true (
        g_strv_contains ((const char *[]){ "markup", "b", "i", "s", "span", NULL }, element));
}

static void
fuzz_markdown (const FuzzInput *input)
{
  static const GMarkupParser parser = { link_cb };
  g_autoptr (GArray) blocks = rt_markdown_parse (input->text);

  for (guint i = 0; blocks != NULL && i < blocks->len; i++)
    {
      RtBlock *block = &g_array_index (blocks, RtBlock, i);
      g_autoptr (GMarkupParseContext) markup = g_markup_parse_context_new (&parser, 0, NULL, NULL);
      g_autofree char *whole = g_strconcat ("<markup>", block->text->str, "</markup>", NULL);
      g_autoptr (GError) error = NULL;

      if (block->kind != RT_BLOCK_CODE && g_markup_parse_context_parse (markup, whole, -1, &error))
        g_markup_parse_context_end_parse (markup, &error);
      g_assert_no_error (error);
      fuzz_assert_line (block->language);

      /* The view adds any cell but a table's first to the table before it. */
      if (block->kind == RT_BLOCK_CELL && block->row + block->column > 0)
        g_assert_true (i > 0 && block[-1].kind == RT_BLOCK_CELL);
      g_assert_true (block->marker == NULL || block->depth > 0);
    }
}

static void
assert_rebuilds (GArray *lines, RtDiffKind other_side, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      RtDiffLine *line = &g_array_index (lines, RtDiffLine, i);
      const RtDiffRange *words = line->words != NULL ? (RtDiffRange *) line->words->data : NULL;

      if (line->kind != other_side)
        g_string_append (g_string_append (text, line->text), line->no_newline ? "" : "\n");
      for (guint j = 0; words != NULL && j < line->words->len; j++)
        g_assert_true (
            g_utf8_validate_len (line->text + words[j].start, words[j].end - words[j].start, NULL));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
fuzz_diff (const FuzzInput *input)
{
  const char *old_text = fuzz_part (input, 0);
  const char *new_text = fuzz_part (input, 1);
  g_autoptr (GBytes) old_bytes = g_bytes_new (old_text, strlen (old_text));
  g_autoptr (GBytes) new_bytes = g_bytes_new (new_text, strlen (new_text));
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  g_autoptr (GArray) hunks = g_array_new (FALSE, FALSE, sizeof (RtDiffHunk));

  g_assert_true (rt_text_compare (&(RtTextDiff){ .hunks = hunks, .strings = strings }, old_bytes,
                                  new_bytes, RT_DIFF_CONTEXT_ALL, NULL));
  g_assert_cmpuint (hunks->len, ==, !g_str_equal (old_text, new_text));
  if (hunks->len == 0)
    return;
  assert_rebuilds (g_array_index (hunks, RtDiffHunk, 0).lines, RT_DIFF_ADDED, old_text);
  assert_rebuilds (g_array_index (hunks, RtDiffHunk, 0).lines, RT_DIFF_REMOVED, new_text);
}

/* A command, then the owner's entries. */
static void
fuzz_away_commands (const FuzzInput *input)
{
  const char *line = fuzz_part (input, 0);
  const char *const *entries = (const char *const *) input->parts + (*input->parts != NULL);
  g_autofree char *matched = rt_away_match_command (line, entries);
  g_auto (GStrv) words = NULL;

  rt_away_check_entry (line, NULL);
  if (rt_away_is_plain_command (line))
    g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  if (matched != NULL && !g_strv_contains (entries, line) && strpbrk (line, "'\"") == NULL)
    g_assert_null (strpbrk (line, "$`\\<>(){}[]*?~#!\n\r"));
}

/* A path below an agent's folder, in which "out" is a link to the folder above. */
static void
fuzz_away_edits (const FuzzInput *input)
{
  const char *folder = fuzz_folder ();
  g_autofree char *link = g_build_filename (folder, "out", NULL);
  g_autofree char *file = g_strconcat (folder, "/", input->text, NULL);
  g_autofree char *tidy = g_canonicalize_filename (file, NULL);

  g_assert_no_errno (symlink ("..", link));
  if (rt_away_object_to_edit (folder, file, NULL) != NULL)
    return;
  g_assert_true (rt_path_is_within (tidy, folder));
  g_assert_true (!rt_path_is_within (tidy, link) || strstr (tidy, "/out/work") != NULL);
  g_assert_true (strcasestr (tidy + strlen (folder), "/.git/") == NULL
                 && strcasestr (tidy + strlen (folder), "/.claude/") == NULL);
}

static void
fuzz_times (const FuzzInput *input)
{
  gint64 now = g_get_real_time () / 1000;
  gint64 after = rt_away_parse_duration (input->text, NULL);
  gint64 until = rt_away_parse_clock_time (input->text, NULL);
  RtHours hours;

  g_assert_true ((after == 0 || after > now) && (until == 0 || until > now));
  if (rt_hours_parse (input->bytes, &hours, NULL))
    {
      g_assert_cmpint (rt_hours_get_remaining (&hours, hours.from), >, 0);
      g_assert_cmpint (rt_hours_get_remaining (&hours, hours.until), ==, 0);
    }
}

const FuzzTarget text_targets[] = {
  { "json", fuzz_json },
  { "jsonc", fuzz_jsonc },
  { "display", fuzz_display },
  { "markdown", fuzz_markdown },
  { "diff", fuzz_diff },
  { "away-commands", fuzz_away_commands },
  { "away-edits", fuzz_away_edits },
  { "times", fuzz_times },
  { NULL },
};
