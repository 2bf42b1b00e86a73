#include "base/text.h"
#include "claude/reply.h"

static void
assert_takes (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_examples (void)
{
  assert_takes (rt_text_reveal ("a\tb\nc\r\x1b[2K\xE2\x80\xAE\xff"),
                "a\tb\nc\\u{D}\\u{1B}[2K\\u{202E}\uFFFD");
  assert_takes (rt_text_reveal ("👩‍💻 日本語"), "👩‍💻 日本語");
  assert_takes (rt_text_reveal_line ("a\tb\nc"), "a\\tb\\nc");
  assert_takes (rt_text_summarize ("  one \r\n two  ", 7), "one two");
  assert_takes (rt_text_summarize ("één twee", 5), "één t…");
  assert_takes (rt_text_summarize (NULL, 5), "");
}

static void
test_any_bytes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int round = 0; round < 5000; round++)
    {
      int length = g_rand_int_range (rand, 0, 12);
      g_autofree char *bytes = g_malloc0 (length + 1);
      g_autofree char *line = NULL;
      g_autofree char *summary = NULL;

      for (int i = 0; i < length; i++)
        bytes[i] = (char) g_rand_int_range (rand, 1, 256);
      line = rt_text_reveal_line (bytes);
      summary = rt_text_summarize (bytes, 6);
      g_assert_true (g_utf8_validate (line, -1, NULL) && g_utf8_validate (summary, -1, NULL));
      g_assert_false (g_regex_match_simple ("\\p{Cc}", line, 0, 0)
                      || g_regex_match_simple ("\\p{Cc}", summary, 0, 0));
      assert_takes (rt_text_reveal_line (line), line);
    }
}

static void
test_replies (void)
{
  g_autoptr (GString) accents = g_string_new ("a");

  assert_takes (rt_reply_summarize ("# Done\nNow **2.4**, in [`a_b`](x)\n\n- 2 * 3\n- <b>", 80),
                "Done Now 2.4, in a_b 2 * 3 <b>");
  assert_takes (rt_reply_summarize ("---", 80), "---");
  while (accents->len < 9000)
    g_string_append (accents, "é");
  assert_takes (rt_reply_summarize (accents->str, 3), "aéé…");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/examples", test_examples);
  g_test_add_func ("/text/any-bytes", test_any_bytes);
  g_test_add_func ("/text/replies", test_replies);
  return g_test_run ();
}
