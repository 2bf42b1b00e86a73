/* The cache never changes an answer, and the files are those that git lists. `-m thorough` takes
 * many more steps. */
#include "budget/cache.h"
#include "base/files.h"
#include "budget/budget.h"
#include "budget/format.h"
#include "budget/listing.h"
#include "process/run.h"

/* $A and $B are files, $D and $E folders, $N a number and $R an ignore rule. */
static const char *const steps[] = {
  "mkdir -p $(dirname $A); seq $N > $A",
  "mkdir -p $(dirname $A); seq $N > $A",
  "seq $N >> $A",
  "seq $N > $A.tmp; mv $A.tmp $A",
  "cp -p $A $HOME/old; tr '\\n' x < $HOME/old > $A; touch -r $HOME/old $A",
  "printf '#!/bin/sh\\n%s\\n' $N > $A",
  "printf '\\0%s' $N >> $A",
  "rm $A",
  "mv $A $B",
  "git mv $A $B",
  "ln -sfr $B $A",
  "mkdir -p $D",
  "mv $D $E",
  "rm -r $D",
  "echo \"$R\" >> .gitignore",
  "echo \"$R\" > $D/.gitignore",
  "echo \"$R\" > .git/info/exclude",
  "mkdir -p $HOME/.config/git; echo \"$R\" > $HOME/.config/git/ignore",
  "git config core.excludesFile $HOME/ignore$((N % 2)); echo \"$R\" > $HOME/ignore1",
  ": > .gitignore; git config --unset core.excludesFile",
  "git add -f $A",
  "git rm --cached $A",
  "git update-index --assume-unchanged $A",
  "git add -A; git commit -m step",
  "git checkout -f -B other$((N % 2)) main",
  "git checkout -f other$((N % 2))",
  "git reset --soft main",
  "git stash -u",
  "git stash pop",
  "git pack-refs --all",
  "git init $D",
  "mkdir -p $D/.git",
  "mkfifo $D.pipe",
  "rm -rf $D/.git",
  "git sparse-checkout set $D",
  "git sparse-checkout disable",
};

static void
shell (const char *folder, const char *script)
{
  g_autoptr (RtCommand) command = rt_command_new (folder, "sh", "-c", script, NULL);
  g_autoptr (RtOutput) output = NULL;

  output = rt_run (command, NULL, NULL);
  g_assert_nonnull (output);
}

static char *
answer (const char *folder, gboolean uncached, gboolean staged)
{
  RtBudgetQuery query = { .folder = folder, .uncached = uncached, .staged = staged };
  g_autoptr (GError) error = NULL;
  g_autoptr (RtBudgetReport) report = rt_budget_check (
      &query, RT_BUDGET_WITH_GROWTH | RT_BUDGET_WITH_REASONS | RT_BUDGET_WITH_NEAR_FILES, &error);
  g_autoptr (JsonNode) json = NULL;
  g_autofree char *verdict = NULL;
  g_autofree char *headroom = NULL;

  g_assert_no_error (error);
  json = rt_budget_report_verdict_json (report);
  verdict = rt_budget_json_print (json, FALSE);
  headroom = rt_budget_report_headroom (report);
  return g_strconcat (verdict, headroom, NULL);
}

static void
assert_lists_as_git (const char *folder)
{
  g_autoptr (RtBudgetRepo) repo = rt_budget_repo_open (&(RtBudgetQuery){ .folder = folder }, NULL);
  g_autoptr (RtListing) listing = rt_listing_open (repo, repo->top, NULL);
  g_autoptr (GPtrArray) paths =
      rt_git_list (rt_git_new (folder, "ls-files", "-z", "--cached", "--others",
                               "--exclude-standard", "--deduplicate", NULL),
                   NULL);
  guint files = 0;

  /* A nested repo is listed with a final slash. */
  for (guint i = 0; i < paths->len; i++)
    if (!g_str_has_suffix (paths->pdata[i], "/"))
      {
        g_assert_nonnull (rt_listing_find (listing, paths->pdata[i]));
        files++;
      }
  g_assert_cmpuint (listing->files->len, ==, files);
}

#define PICK(items) ((items)[g_rand_int_range (rand, 0, G_N_ELEMENTS (items))])

static void
test_random_steps (gconstpointer seed)
{
  static const char *const folders[] = { "d", "d/e", "d/e/f", "tests", "g" };
  static const char *const files[] = { "a.py",       "b.py",       "d/a.py", "d/e/a.py",
                                       "d/e/f/b.py", "tests/a.py", "g/run",  "g/c.go" };
  static const char *const rules[] = { "*", "a.py", "!a.py", "d/", "e", "*.py", "/g/*", "" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  guint frozen;

  shell (folder,
         "git init -b main; git config user.name Owner; git config user.email o@example.com;"
         "mkdir -p d/e tests; seq 30 > a.py; seq 9 | tee d/a.py d/e/a.py tests/a.py");
  rt_budget_report_free (rt_budget_init (&(RtBudgetQuery){ folder }, 20, 0, FALSE, &frozen, NULL));
  shell (folder, "git add -A; git commit -m start; git checkout -b other0");
  for (int i = 0; i < (g_test_thorough () ? 300 : 70); i++)
    {
      GString *script = g_string_new (NULL);
      g_autofree char *text = NULL;
      g_autofree char *cached = NULL;
      g_autofree char *uncached = NULL;
      gboolean staged = i % 8 == 7;

      g_string_append_printf (script, "A=%s ", PICK (files));
      g_string_append_printf (script, "B=%s ", PICK (files));
      g_string_append_printf (script, "D=%s ", PICK (folders));
      g_string_append_printf (script, "E=%s ", PICK (folders));
      g_string_append_printf (script, "R='%s' ", PICK (rules));
      g_string_append_printf (script, "N=%d; ", g_rand_int_range (rand, 1, 40));
      text = g_string_free (g_string_append (script, PICK (steps)), FALSE);
      shell (folder, text);

      /* What changed in this tick of the clock is never cached, so most steps let it pass. */
      for (gint64 now = rt_cache_now (); i % 4 != 0 && rt_cache_now () == now;)
        g_usleep (1000);
      cached = answer (folder, FALSE, staged);
      uncached = answer (folder, TRUE, staged);
      g_test_message ("%s", text);
      g_assert_cmpstr (cached, ==, uncached);
      assert_lists_as_git (folder);
    }
  rt_file_remove_tree (folder, NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp (NULL, NULL);
  int code;

  g_setenv ("HOME", home, TRUE);
  g_unsetenv ("XDG_CONFIG_HOME");
  g_test_init (&argc, &argv, NULL);
  for (guint seed = 1; seed <= (g_test_thorough () ? 4 : 1); seed++)
    {
      g_autofree char *name = g_strdup_printf ("/budget/cache/seed-%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_random_steps);
    }
  code = g_test_run ();
  rt_file_remove_tree (home, NULL);
  return code;
}
