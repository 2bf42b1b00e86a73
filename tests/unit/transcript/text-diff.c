#include "transcript/text-diff.h"

static RtTextDiff *
diff_of (const char *old_text, const char *new_text, guint context)
{
  g_autoptr (GBytes) old_bytes = g_bytes_new (old_text, strlen (old_text));
  g_autoptr (GBytes) new_bytes = g_bytes_new (new_text, strlen (new_text));

  return rt_text_diff_new (old_bytes, new_bytes, context, NULL);
}

static RtDiffLine *
line_at (RtTextDiff *diff, guint index)
{
  return &g_array_index (g_array_index (diff->hunks, RtDiffHunk, 0).lines, RtDiffLine, index);
}

static void
test_words (void)
{
  g_autoptr (RtTextDiff) diff =
      diff_of ("same\nint café = count + 1;\n", "same\nint café = total + 1;", RT_DIFF_CONTEXT);
  RtDiffLine *added = line_at (diff, 2);
  RtDiffRange *range = &g_array_index (added->words, RtDiffRange, 0);

  g_assert_cmpuint (diff->added, ==, 1);
  g_assert_cmpuint (diff->removed, ==, 1);
  g_assert_cmpuint (added->new_number, ==, 2);
  g_assert_cmpuint (added->old_number, ==, 0);
  g_assert_true (added->no_newline);
  g_assert_cmpuint (added->words->len, ==, 1);
  g_assert_cmpmem (added->text + range->start, range->end - range->start, "total", 5);
}

static void
test_binary (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ("a\0b\xff\n", 5);
  g_autoptr (RtTextDiff) diff = rt_text_diff_new (NULL, bytes, RT_DIFF_CONTEXT, NULL);

  g_assert_cmpstr (line_at (diff, 0)->text, ==, "a\uFFFDb\uFFFD");
}

static char *
random_text (GRand *rand)
{
  static const char *const pieces[] = { "a", "bé", " ", "\n", "\n", "(", "漢", "\r\n" };
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (rand, 0, 40); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

static void
assert_side (RtTextDiff *diff, RtDiffKind other_side, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_array_index (diff->hunks, RtDiffHunk, 0).lines->len; i++)
    {
      RtDiffLine *line = line_at (diff, i);

      if (line->kind != other_side)
        g_string_append_printf (text, "%s%s", line->text, line->no_newline ? "" : "\n");
      for (guint j = 0; line->words != NULL && j < line->words->len; j++)
        {
          RtDiffRange range = g_array_index (line->words, RtDiffRange, j);

          g_assert_true (
              g_utf8_validate_len (line->text + range.start, range.end - range.start, NULL));
        }
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_rebuilds_both (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *old_text = random_text (rand);
      g_autofree char *new_text = random_text (rand);
      g_autoptr (RtTextDiff) diff = diff_of (old_text, new_text, RT_DIFF_CONTEXT_ALL);

      g_assert_cmpuint (diff->hunks->len, ==, !g_str_equal (old_text, new_text));
      if (diff->hunks->len == 0)
        continue;
      assert_side (diff, RT_DIFF_ADDED, old_text);
      assert_side (diff, RT_DIFF_REMOVED, new_text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text-diff/words", test_words);
  g_test_add_func ("/text-diff/binary", test_binary);
  g_test_add_func ("/text-diff/rebuilds-both", test_rebuilds_both);
  return g_test_run ();
}
