/* What git prints. No git runs: see programs.c. */
#include "fuzz.h"

#include "budget/budget.h"
#include "git/change.h"
#include "git/repo/changes.h"
#include "git/repo/deed.h"
#include "git/repo/measure.h"
#include "git/repo/repo.h"
#include "git/repo/unsaved.h"
#include "process/git.h"

static void
fuzz_repo (const FuzzInput *input)
{
  g_autoptr (RtRepo) repo = rt_repo_open (fuzz_unfold (input), NULL);
  g_autoptr (GPtrArray) changes = NULL;
  g_autoptr (GPtrArray) uncommitted = NULL;
  g_autofree char *summary = NULL;

  if (repo == NULL)
    return;
  for (guint i = 0; i < repo->branches->len; i++)
    rt_repo_find_branch (repo,
                         rt_branch_get_short_name (&g_array_index (repo->branches, RtBranch, i)));
  uncommitted = rt_checkout_list_uncommitted (repo->checkouts->pdata[0], TRUE, NULL);
  summary = rt_names_summarize (uncommitted);
  fuzz_assert_line (summary);
  changes = rt_changes_list_committed (repo->checkouts->pdata[0], "main", NULL);
  for (guint i = 0; i < changes->len; i++)
    fuzz_assert_printable (rt_change_to_json (changes->pdata[i]));
}

/* What is listed of worktrees, and what is checked before one is removed. */
static void
fuzz_worktrees (const FuzzInput *input)
{
  g_autoptr (RtRepo) repo = rt_repo_open (fuzz_unfold (input), NULL);
  g_autoptr (GPtrArray) infos = NULL;
  gboolean landed;

  if (repo == NULL)
    return;
  for (guint i = 0; i < repo->checkouts->len; i++)
    {
      g_autofree char *unsaved =
          rt_checkout_describe_unsaved (repo, repo->checkouts->pdata[i], &landed);

      g_assert_true (g_utf8_validate (unsaved, -1, NULL));
    }
  infos = rt_repo_measure (repo, NULL);
}

/* Each way of landing a worktree's work ends in a summary or in an error. */
static void
fuzz_landing (const FuzzInput *input)
{
  JsonObject *(*const deeds[]) (RtDeed *, GError **) = {
    [RT_WORKTREE_COMMIT] = rt_deed_commit,
    [RT_WORKTREE_MERGE] = rt_deed_merge,
    [RT_WORKTREE_SQUASH] = rt_deed_merge,
    [RT_WORKTREE_UPDATE] = rt_deed_update,
    [RT_WORKTREE_PUSH] = rt_deed_push,
    [RT_WORKTREE_PULL_REQUEST] = rt_deed_push,
    [RT_WORKTREE_HAND_OVER] = rt_deed_describe_conflict,
  };
  const char *folder = fuzz_unfold (input);

  for (RtWorktreeAction action = 0; action < G_N_ELEMENTS (deeds); action++)
    {
      g_autoptr (RtRepo) repo = NULL;
      g_autoptr (GError) error = NULL;
      RtWorktreeRequest request = { action, "Land it", .commit = TRUE };
      JsonObject *report;

      fuzz_rewind_programs ();
      repo = rt_repo_open (folder, NULL);
      if (repo == NULL || repo->checkouts->len < 2)
        return;
      report = deeds[action](&(RtDeed){ repo, repo->checkouts->pdata[1], &request }, &error);
      g_assert_true ((report == NULL) == (error != NULL));
      if (report != NULL)
        fuzz_assert_printable (report);
    }
}

static void
fuzz_budget (const FuzzInput *input)
{
  RtBudgetQuery query = { .folder = fuzz_unfold (input), .uncached = input->length % 2 };
  g_autoptr (RtBudgetReport) report = NULL;
  g_autoptr (RtBudgetReport) started = NULL;
  g_autoptr (JsonNode) history = NULL;
  g_autoptr (GPtrArray) tightened = NULL;

  g_free (fuzz_write (".git/HEAD", "ref: refs/heads/main\n", -1));
  report = rt_budget_check (
      &query, RT_BUDGET_WITH_GROWTH | RT_BUDGET_WITH_REASONS | RT_BUDGET_WITH_NEAR_FILES, NULL);
  if (report != NULL)
    {
      g_free (rt_budget_report_verdict (report, TRUE));
      g_free (rt_budget_report_headroom (report));
      fuzz_assert_printable (
          rt_json_build ("verdict", rt_budget_report_verdict_json (report), NULL));
    }
  fuzz_rewind_programs ();
  history = rt_budget_history (&query, 2, NULL);
  fuzz_rewind_programs ();
  tightened = rt_budget_tighten (&query, FALSE, NULL);
  fuzz_rewind_programs ();
  started = rt_budget_init (&query, RT_BUDGET_DEFAULT_FILE_LINES, 0, TRUE, &(guint){ 0 }, NULL);
}

const FuzzTarget git_targets[] = { { "git-repo", fuzz_repo },
                                   { "git-worktrees", fuzz_worktrees },
                                   { "git-landing", fuzz_landing },
                                   { "git-budget", fuzz_budget },
                                   { NULL } };
