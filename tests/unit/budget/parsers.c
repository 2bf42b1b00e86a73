/* Counting, globs and JSON, each against a plainer way to the same answer. */
#include "base/files.h"
#include "budget/count.h"
#include "budget/format.h"
#include "budget/glob.h"
#include "budget/languages.h"

#include <sys/mman.h>
#include <unistd.h>

static char *
random_text (GRand *rand, const char *const *pieces, int count, int most)
{
  GString *text = g_string_new (NULL);

  for (int left = g_rand_int_range (rand, 0, most); left > 0; left--)
    g_string_append (text, pieces[g_rand_int_range (rand, 0, count)]);
  return g_string_free (text, FALSE);
}

static void
test_count_vectors (void)
{
  static const struct
  {
    const char *text;
    guint lines;
  } vectors[] = {
    { "a\r\nb\rc\n", 3 }, { "a\fb\n", 2 }, { "\xEF\xBB\xBF\n", 1 },
    { "\xC2\xA0\n", 0 },  { "\xA0\n", 1 }, { "x\x85y", 1 },
    { "x\xC2\x85y", 2 },  { "\x1F\n", 0 }, { "\xE2\xE2\x80\xA8x", 2 },
  };
  char text[8193] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (vectors); i++)
    g_assert_cmpuint (rt_count_text (vectors[i].text, strlen (vectors[i].text)).lines, ==,
                      vectors[i].lines);
  for (guint i = 0; i < 8192; i++)
    text[i] = i % 2 ? '\n' : 'a';
  g_assert_cmpuint (rt_count_text (text, 8193).lines, ==, 4097);
  text[8191] = '\0';
  g_assert_cmpuint (rt_count_text (text, 8192).lines, ==, 0);
}

static void
test_count_random (void)
{
  static const char *const pieces[] = { "a",      " ",           "\t",       "\n",     "\r",
                                        "\x1C",   "\x1F",        "\xC2\x85", "\u00A0", "\u2028",
                                        "\u2003", "\u3000",      "\u200B",   "\xE2",   "\xC2",
                                        "\x80",   "a longer run" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 1000; round++)
    {
      g_autofree char *text =
          random_text (rand, pieces, G_N_ELEMENTS (pieces), round % 100 == 0 ? 150000 : 12);
      g_autofree char *valid = g_utf8_make_valid (text, -1);
      g_auto (RtFd) fd = memfd_create ("text", 0);
      gboolean counted = FALSE;
      RtLineCount streamed;
      guint lines = 0;

      for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
        {
          gunichar c = g_utf8_get_char (at);

          if (c == '\n' || c == '\r' || c == 0x1C || c == 0x85 || c == 0x2028)
            counted = FALSE;
          else if (!g_unichar_isspace (c) && c != 0x1F && !counted)
            lines += counted = TRUE;
        }
      g_assert_cmpuint (rt_count_text (text, strlen (text)).lines, ==, lines);
      g_assert_cmpint (pwrite (fd, text, strlen (text), 0), ==, strlen (text));
      g_assert_true (rt_count_file (fd, strlen (text), FALSE, &streamed));
      g_assert_cmpuint (streamed.lines, ==, lines);
    }
}

static void
test_globs_random (void)
{
  static const char *const pieces[] = { "a", "/", "é", "\n", "[", "*", "**", "**/", "?" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < 1500; round++)
    {
      g_autofree char *pattern = random_text (rand, pieces, G_N_ELEMENTS (pieces), 6);
      g_autoptr (RtGlob) glob = rt_glob_new (pattern);
      g_autoptr (GString) source = g_string_new (pattern);
      g_autoptr (GRegex) regex = NULL;

      g_string_replace (source, "[", "\\[", 0);
      g_string_replace (source, "?", "[^/]", 0);
      g_string_replace (source, "**", "@", 0);
      g_string_replace (source, "*", "[^/]*", 0);
      g_string_replace (source, "@/", "(.*/)?", 0);
      g_string_replace (source, "@", ".*", 0);
      regex = g_regex_new (g_string_append (source, "\\z")->str, G_REGEX_DOTALL | G_REGEX_ANCHORED,
                           0, NULL);
      for (int i = 0; i < 20; i++)
        {
          g_autofree char *path = random_text (rand, pieces, 5, 6);

          if (rt_glob_matches (glob, path) != g_regex_match (regex, path, 0, NULL))
            g_error ("“%s” is wrong about “%s”", pattern, path);
        }
    }
}

static void
test_extensions (void)
{
  static const char *const cases[][2] = {
    { ".py", "" }, { "d/.a.py", ".py" }, { "a.PY", ".py" }, { "a.b/c", "" }
  };
  RtExtension extension;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      rt_extension_init (&extension, cases[i][0]);
      g_assert_cmpstr (extension.text, ==, cases[i][1]);
    }
}

static void
test_any_bytes_cross_json (void)
{
  static const char *const pieces[] = { "a", "\\", "\"",   "\n",   "\x1F", "\x7F",
                                        "é", "💩",  "\xE9", "\xF4", "udce9" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int round = 0; round < 2000; round++)
    {
      g_autofree char *bytes = random_text (rand, pieces, G_N_ELEMENTS (pieces), 8);
      g_autoptr (JsonNode) node =
          rt_json_take_object (rt_json_build ("path", rt_budget_json_of_bytes (bytes), NULL));
      g_autofree char *text = rt_budget_json_print (node, round % 2);
      g_autoptr (JsonObject) parsed = rt_budget_json_parse (text, NULL);
      g_autofree char *back = rt_budget_json_bytes (rt_json_string (parsed, "path"));

      g_assert_true (g_str_is_ascii (text));
      g_assert_cmpstr (back, ==, bytes);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/budget/count/vectors", test_count_vectors);
  g_test_add_func ("/budget/count/random", test_count_random);
  g_test_add_func ("/budget/globs/random", test_globs_random);
  g_test_add_func ("/budget/extensions", test_extensions);
  g_test_add_func ("/budget/json/bytes", test_any_bytes_cross_json);
  return g_test_run ();
}
