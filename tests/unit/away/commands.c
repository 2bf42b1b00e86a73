#include "away/commands.h"

#include <gio/gio.h>

static const char *const entries[] = { "npm test", "git log *", "CI=1 make", "make 2>&1 | tail",
                                       NULL };

static gboolean
allows (const char *line)
{
  g_autofree char *matched = rt_away_match_command (line, entries);

  return matched != NULL;
}

static void
test_examples (void)
{
  static const char *const yes[] = {
    "npm test",
    "  npm\t'test' ",
    "git log",
    "git log -3 --format='%h $x; y' \"a b\"",
    "npm test && git log|git log;npm test||npm test",
    "CI=1 make",
    "make 2>&1 | tail",
  };
  static const char *const no[] = {
    "",
    "npm",
    "npm tests",
    "npm test x",
    "npm test;",
    "npm test &",
    "npm test & npm test",
    "npm test |& npm test",
    "npm test;; npm test",
    "npm test && rm x",
    "npm test\nrm x",
    "npm test\r",
    "npm test > x",
    "npm test 2>&1",
    "npm test # x",
    "(npm test)",
    "X=1 npm test",
    "'CI=1' make",
    "git log *",
    "git log $HOME",
    "git log \"$(id)\"",
    "git log `id`",
    "git log <(id)",
    "git log ~",
    "git log {a,b}",
    "git log =ls",
    "git log \\; id",
    "git log 'open",
    "git log \"a\\\" ; id ; \"",
    "git logx",
    "make 2>&1 | tail; npm test",
    "npm\u00a0test",
  };

  for (guint i = 0; i < G_N_ELEMENTS (yes); i++)
    g_assert_cmpstr (allows (yes[i]) ? yes[i] : "refused", ==, yes[i]);
  for (guint i = 0; i < G_N_ELEMENTS (no); i++)
    g_assert_cmpstr (allows (no[i]) ? "allowed" : no[i], ==, no[i]);
  g_assert_false (rt_away_check_entry ("*", NULL) || rt_away_check_entry ("a | b *", NULL)
                  || rt_away_check_entry ("a\nb", NULL) || rt_away_check_entry ("X=1 *", NULL));
}

static char *
random_line (GRand *rand)
{
  static const char *const pieces[] = {
    " ",        " ",       " && ",   "||",   ";",  " | ", "&",  "npm test", "npm test", "git log ",
    "git log ", " x",      "-",      "=",    "'",  "'",   "\"", "\"",       "''",       "$",
    "$V",       "$(evil)", "`evil`", "evil", "\\", "\n",  ">f", "<",        "(",        ")",
    "{",        "}",       "*",      "?",    "~",  "#",   "!",  "[",        "V=1 ",
  };
  GString *line = g_string_new (g_rand_boolean (rand) ? "git log " : "npm test");

  for (int i = g_rand_int_range (rand, 1, 6); i > 0; i--)
    g_string_append (line, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (line, FALSE);
}

/* Real bash runs each line that is allowed. Nothing but listed commands may run, nothing may be
 * expanded, and no file may appear. */
static void
test_against_bash (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GString) script =
      g_string_new ("cd \"$1\"; : >EXPANDED; V=EXPANDED; HOME=EXPANDED; exec 3>&1\n"
                    "npm () { [[ $# = 1 && $1 = test ]] || echo \"npm $*\" >&3; }\n"
                    "git () { [[ $1 = log && $* != *EXPANDED* ]] || echo \"git $*\" >&3; }\n"
                    "command_not_found_handle () { echo \"ran $*\" >&3; }\n");
  g_autoptr (GSubprocess) bash =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                            | G_SUBPROCESS_FLAGS_STDERR_MERGE,
                        NULL, "bash", "-s", folder, NULL);
  g_autofree char *output = NULL;
  guint allowed = 0;

  for (int round = 0; round < 20000; round++)
    {
      g_autofree char *line = random_line (rand);
      g_autofree char *quoted = g_shell_quote (line);

      if (allows (line))
        {
          g_string_append_printf (script, "eval %s\n", quoted);
          allowed++;
        }
    }
  g_string_append (script, "echo *\n");
  g_assert_true (g_subprocess_communicate_utf8 (bash, script->str, NULL, &output, NULL, NULL));
  g_assert_cmpstr (output, ==, "EXPANDED\n");
  g_assert_cmpuint (allowed, >, 500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/away/examples", test_examples);
  g_test_add_func ("/away/against-bash", test_against_bash);
  return g_test_run ();
}
