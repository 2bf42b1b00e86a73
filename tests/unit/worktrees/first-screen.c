/* The quick listing of a review's first screen agrees with the whole one. */
#include "base/files.h"
#include "git/repo/changes.h"

#define SEED 11
#define ROUNDS 14
#define ROWS_SHOWN 24

/* $A and $B are numbers of files, which lie in d0 to d9. */
static const char *const steps[] = {
  "for n in $(seq $A $((A + 45))); do echo $B >> $(file $n); done",
  "touch d[0-4]/*",
  "echo more >> $(file $A); chmod +x $(file $B)",
  "rm $(file $A); mv $(file $B) $(file $A).moved",
  "mv $(file $B) a-moved$B; git mv $(file $A) b-moved$A",
  "for n in $(seq 40); do seq $n $A > new$n; done",
  "printf '\\0' >> $(file $A); ln -sf nowhere $(file $B)",
  "git rm --cached $(file $A)",
  "git add -A; git commit -m step",
  "git add -A; git commit -m step; git sparse-checkout set d5 d6 d7 d8 d9",
  "git sparse-checkout disable; git clean -fd; git reset --hard main",
};

static void
shell (const char *folder, const char *script)
{
  g_autofree char *whole = g_strconcat ("file() { echo d$(($1 / 10 % 10))/$1; };", script, NULL);
  g_autoptr (RtCommand) command = rt_command_new (folder, "sh", "-c", whole, NULL);
  g_autoptr (RtOutput) output = rt_run (command, NULL, NULL);

  g_assert_nonnull (output);
}

static void
assert_same_start (GPtrArray *a, GPtrArray *b, guint count)
{
  g_assert_cmpuint (MIN (a->len, count), ==, MIN (b->len, count));
  for (guint i = 0; i < MIN (a->len, count); i++)
    {
      g_autoptr (JsonObject) one = rt_change_to_json (a->pdata[i]);
      g_autoptr (JsonObject) other = rt_change_to_json (b->pdata[i]);
      g_autofree char *one_text = rt_json_print_object (one, FALSE);
      g_autofree char *other_text = rt_json_print_object (other, FALSE);

      g_assert_cmpstr (one_text, ==, other_text);
    }
}

static gboolean
compare_listings (const char *folder)
{
  g_autoptr (RtRepo) repo = rt_repo_open (folder, NULL);
  g_autoptr (RtScratch) scratch = rt_scratch_new (repo, NULL);
  gboolean partial;
  g_autoptr (GPtrArray) first =
      rt_changes_list_first (scratch, repo->checkouts->pdata[0], "main", &partial, NULL);
  g_autoptr (GPtrArray) all = rt_changes_list (scratch, repo->checkouts->pdata[0], "main", NULL);

  assert_same_start (first, all, partial ? ROWS_SHOWN : G_MAXUINT);
  return partial;
}

static void
test_random_steps (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  guint rounds = g_test_thorough () ? 30 * ROUNDS : ROUNDS;
  guint partial = 0;

  shell (folder,
         "git init -b main; git config user.name Owner; git config user.email o@example.com;"
         "for n in $(seq 0 99); do mkdir -p d$((n / 10)); seq ${n}00 ${n}20 > $(file $n);"
         "done; git add -A; git commit -m start; git checkout -b task");
  for (guint i = 0; i < rounds; i++)
    {
      int a = g_rand_int_range (rand, 0, 100);
      int b = g_rand_int_range (rand, 0, 100);
      g_autofree char *script = g_strdup_printf (
          "A=%d B=%d; %s", a, b, steps[g_rand_int_range (rand, 0, G_N_ELEMENTS (steps))]);

      g_test_message ("%s", script);
      shell (folder, script);
      partial += compare_listings (folder);
    }
  g_assert_cmpuint (partial, >, 0);
  g_assert_cmpuint (partial, <, rounds);
  rt_file_remove_tree (folder, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/worktrees/first-screen", test_random_steps);
  return g_test_run ();
}
