/* Variables, front matter and inline commands, on random text. */
#include "plugins/extras/front-matter.h"
#include "plugins/extras/inline-shells.h"
#include "plugins/model/wrapping.h"

#define ROUNDS 2000

static const char *
pick (GRand *random, const char *const *pieces)
{
  return pieces[g_rand_int_range (random, 0, (gint32) g_strv_length ((GStrv) pieces))];
}

static char *
mix (GRand *random, const char *const *pieces)
{
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (random, 0, 12); i > 0; i--)
    g_string_append (text, pick (random, pieces));
  return g_string_free (text, FALSE);
}

/* With one variable, a single pass is what g_string_replace() does. */
static void
test_fill_is_one_pass (void)
{
  static const char *const pieces[] = { "${ROOT}", "${HOME}", "${ROOT:-x}", "${", "}",
                                        "$",       "ROOT",    "é",          NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_insert (values, "ROOT", "/a/${ROOT}");
  for (guint i = 0; i < ROUNDS; i++)
    {
      g_autofree char *text = mix (random, pieces);
      g_autofree char *filled = rt_variables_fill (text, values);
      g_autoptr (GString) expected = g_string_new (text);

      g_string_replace (expected, "${ROOT}", "/a/${ROOT}", 0);
      g_assert_cmpstr (filled, ==, expected->str);
    }
}

static void
test_expand_takes_defaults (void)
{
  g_autofree char *text =
      rt_variables_expand ("${A} ${A:-x} ${B:-y} ${B:-} ${B}", (char *[]){ "A=${B:-z}", NULL });

  g_assert_cmpstr (text, ==, "${B:-z} ${B:-z} y  ${B}");
}

static void
test_filter_keeps_description (void)
{
  static const char *const pieces[] = { "a",  ": ",   "\"",  "'", "\\", "[",     "]", ",",
                                        " #", "\n  ", "---", ">", "é",  "\r\n ", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < ROUNDS; i++)
    {
      g_autofree char *value = mix (random, pieces);
      g_autofree char *text = g_strdup_printf ("---\ndescription: %s\nname: n\n---\n", value);
      g_autofree char *filtered = rt_front_matter_filter (text, NULL);
      g_autofree char *before = rt_front_matter_dup_text (text, "description");
      g_autofree char *after = rt_front_matter_dup_text (filtered, "description");
      g_autofree char *name = rt_front_matter_dup_text (text, "name");

      g_assert_nonnull (before);
      g_assert_cmpstr (before, ==, after);
      g_assert_cmpstr (name, ==, "n");
    }
}

static void
test_every_inline_command_is_held (void)
{
  static const char *const pieces[] = {
    " !`rm a` ", "\n```!\nrm a\n```\n", " !`git status` ", " wow!`x` ", " `code` ", "é", NULL
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < ROUNDS / 4; i++)
    {
      g_autofree char *text = mix (random, pieces);
      g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_free);
      g_autofree char *rest = rt_inline_shells_hold (text, held);
      g_autoptr (GString) counted = g_string_new (text);

      g_assert_cmpuint (held->len, ==, g_string_replace (counted, "rm a", "", 0));
      g_assert_null (strstr (rest, "!`rm"));
      g_assert_null (strstr (rest, "```!"));
      g_assert_cmpint (strstr (rest, "!`git status`") != NULL, ==, strstr (text, "git") != NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/fill-is-one-pass", test_fill_is_one_pass);
  g_test_add_func ("/formats/expand-takes-defaults", test_expand_takes_defaults);
  g_test_add_func ("/formats/filter-keeps-description", test_filter_keeps_description);
  g_test_add_func ("/formats/every-inline-command-is-held", test_every_inline_command_is_held);
  return g_test_run ();
}
