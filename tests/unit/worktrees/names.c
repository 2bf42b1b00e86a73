#include "git/start.h"

static void
test_examples (void)
{
  static const char *const examples[][2] = {
    { "Fix the cart's total!", "fix-the-cart-s-total" },
    { "--force ../HEAD.lock", "force-head-lock" },
    { "修复", "task" },
    { "Make the checkout page load faster on slow phones",
      "make-the-checkout-page-load-faster-on" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *name = rt_branch_name_suggest (examples[i][0]);

      g_assert_cmpstr (name, ==, examples[i][1]);
    }
}

static void
test_any_title (void)
{
  static const char *const pieces[] = {
    "a", "Word", " ", "-", "..", "/", "@{", "é", "字", "\n", "\xff", "~", "0123456789012345678901"
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) title = g_string_new (NULL);
      g_autofree char *name = NULL;

      for (guint i = g_rand_int_range (rand, 0, 30); i > 0; i--)
        g_string_append (title, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      name = rt_branch_name_suggest (title->str);
      g_assert_true (g_regex_match_simple ("^[a-z0-9]+(-[a-z0-9]+)*$", name, 0, 0));
      g_assert_cmpuint (strlen (name), <=, 40);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/examples", test_examples);
  g_test_add_func ("/names/any-title", test_any_title);
  return g_test_run ();
}
