#include "git/repo/measure.h"

#include "git/repo/changes.h"
#include "git/repo/fresh.h"
#include "git/worktree.h"

typedef struct
{
  const RtCheckout *checkout;
  RtWorktreeInfo *info;
  GHashTable *paths; /* The files that it changes. */
  char *snapshot;
} Subject;

static void
subject_clear (gpointer data)
{
  Subject *subject = data;

  g_hash_table_unref (subject->paths);
  g_free (subject->snapshot);
}

static char *
read_tree (const RtRepo *repo, const char *commit)
{
  g_autofree char *name = g_strconcat (commit, "^{tree}", NULL);

  return rt_git_read (rt_git_new (repo->project, "rev-parse", name, NULL), NULL, NULL);
}

static gboolean
merges_to_no_change (const RtRepo *repo, RtScratch *scratch, const char *into, const char *commit)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *merged = rt_scratch_merge (scratch, into, commit, conflicts, NULL);
  g_autofree char *tree = read_tree (repo, into);

  return merged != NULL && conflicts->len == 0 && g_strcmp0 (merged, tree) == 0;
}

/* The base may have changed the same lines again since. git finds the squash by its patch id, which
 * overlooks white space, so a trial merge has to confirm it. */
static gboolean
was_squashed_earlier (const RtRepo *repo, RtScratch *scratch, const char *head, const char *tree,
                      const char *fork, const char *tip)
{
  g_autofree char *squash = rt_scratch_commit (scratch, tree, fork, NULL, NULL);
  g_autofree char *range = g_strconcat (tip, "...", squash, NULL);
  g_autofree char *marks =
      rt_git_read (rt_scratch_use (scratch, rt_git_new (repo->project, "rev-list", "--cherry-mark",
                                                        "--left-only", range, NULL)),
                   NULL, NULL);
  char *same = marks != NULL ? strchr (marks, '=') : NULL;

  if (same == NULL)
    return FALSE;
  same[strcspn (same, "\n")] = '\0';
  return merges_to_no_change (repo, scratch, same + 1, head);
}

gboolean
rt_checkout_is_squashed (const RtRepo *repo, RtScratch *scratch, const RtCheckout *checkout,
                         const RtBase *base)
{
  g_autofree char *fork = rt_base_find_fork (repo, base->branch, checkout, NULL);
  g_autofree char *fork_tree = fork != NULL ? read_tree (repo, fork) : NULL;
  g_autofree char *tree = fork_tree != NULL ? read_tree (repo, checkout->head) : NULL;

  /* Commits that undo each other would merge to no change anywhere. */
  return tree != NULL && !g_str_equal (tree, fork_tree)
         && (merges_to_no_change (repo, scratch, base->tip->commit, checkout->head)
             || was_squashed_earlier (repo, scratch, checkout->head, tree, fork,
                                      base->tip->commit));
}

static guint
count_commits (const RtRepo *repo, const char *of, const char *not_in, const char *nor_in)
{
  g_autofree char *count = rt_git_read (
      rt_git_new (repo->project, "rev-list", "--count", of, "--not", not_in, nor_in, NULL), NULL,
      NULL);

  return count != NULL ? g_ascii_strtoull (count, NULL, 10) : 0;
}

static const char *
get_state (Subject *subject, RtScratch *scratch)
{
  if (subject->info->uncommitted > 0 && subject->snapshot == NULL)
    subject->snapshot = rt_scratch_snapshot (scratch, subject->checkout, NULL);
  return subject->snapshot != NULL ? subject->snapshot : subject->checkout->head;
}

static gboolean
count_files (const RtRepo *repo, RtScratch *scratch, Subject *subject, const RtBranch *base,
             GError **error)
{
  RtWorktreeInfo *info = subject->info;
  g_autofree char *fork = rt_base_find_fork (repo, base, subject->checkout, error);
  g_autoptr (GPtrArray) uncommitted =
      fork != NULL ? rt_fresh_list_uncommitted (subject->checkout, error) : NULL;
  g_autoptr (GPtrArray) changes = NULL;

  if (uncommitted != NULL)
    changes = uncommitted->len > 0 ? rt_changes_list (scratch, subject->checkout, fork, error)
                                   : rt_changes_list_committed (subject->checkout, fork, error);
  if (changes == NULL)
    return FALSE;
  info->uncommitted = uncommitted->len;
  info->files = changes->len;
  for (guint i = 0; i < changes->len; i++)
    {
      RtChange *change = changes->pdata[i];

      info->added += change->added;
      info->removed += change->removed;
      g_hash_table_add (subject->paths, g_strdup (change->path));
      if (change->old_path != NULL)
        g_hash_table_add (subject->paths, g_strdup (change->old_path));
    }
  return TRUE;
}

static gboolean
measure (const RtRepo *repo, RtScratch *scratch, Subject *subject, const RtBranch *branch,
         GError **error)
{
  const RtCheckout *checkout = subject->checkout;
  RtWorktreeInfo *info = subject->info;
  const char *start = rt_json_string (checkout->record, "start");
  g_autofree char *tree = NULL;
  RtBase base;

  /* A checkout that is under way would read as files deleted. */
  if (rt_json_string_is (checkout->record, "stage", "planned"))
    return TRUE;
  if (!checkout->missing && !count_files (repo, scratch, subject, branch, error))
    return FALSE;
  if (branch == NULL || checkout->head == NULL)
    return TRUE;
  base = rt_base_resolve (repo, branch);
  info->ahead = count_commits (repo, checkout->head, branch->commit, base.upstream->commit);
  info->behind = count_commits (repo, base.tip->commit, checkout->head, NULL);
  info->merged = info->ahead == 0
                     ? start != NULL && !g_str_equal (start, checkout->head)
                     : info->behind > 0 && rt_checkout_is_squashed (repo, scratch, checkout, &base);
  if (info->uncommitted == 0 && (info->merged || info->ahead == 0))
    {
      g_hash_table_remove_all (subject->paths);
      return TRUE;
    }
  if (info->behind == 0)
    return TRUE;
  tree = rt_scratch_merge (scratch, base.tip->commit, get_state (subject, scratch),
                           info->base_conflicts, error);
  return tree != NULL;
}

static gboolean
is_in_cb (gpointer path, gpointer value, gpointer paths)
{
  return g_hash_table_contains (paths, path);
}

static char *
dup_name (const RtCheckout *checkout)
{
  return checkout->branch != NULL ? g_strdup (checkout->branch)
                                  : g_path_get_basename (checkout->path);
}

static void
check_pair (RtScratch *scratch, Subject *a, Subject *b)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);

  if (g_hash_table_find (a->paths, is_in_cb, b->paths) == NULL)
    return;
  g_free (
      rt_scratch_merge (scratch, get_state (a, scratch), get_state (b, scratch), conflicts, NULL));
  for (guint i = 0; i < conflicts->len; i++)

    /* A file that only one of them changed conflicts with the base, not with the other. */
    if (g_hash_table_contains (a->paths, conflicts->pdata[i])
        && g_hash_table_contains (b->paths, conflicts->pdata[i]))
      {
        g_ptr_array_add (a->info->rivals, dup_name (b->checkout));
        g_ptr_array_add (b->info->rivals, dup_name (a->checkout));
        return;
      }
}

static RtWorktreeInfo *
identify (const RtRepo *repo, const RtCheckout *checkout, const RtBranch *base)
{
  RtWorktreeInfo *info = rt_worktree_info_new ();

  info->path = g_strdup (checkout->path);
  info->project = g_strdup (repo->project);
  info->branch = g_strdup (checkout->branch);
  info->base = base != NULL ? g_strdup (base->name) : NULL;
  info->plugin = g_strdup (rt_json_string (checkout->record, "plugin"));
  info->ours = rt_json_string (checkout->record, "stage") != NULL;
  info->missing = checkout->missing;
  return info;
}

GPtrArray *
rt_repo_measure (const RtRepo *repo, GError **error)
{
  g_autoptr (RtScratch) scratch = rt_scratch_new (repo, error);
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  GPtrArray *infos;

  if (scratch == NULL)
    return NULL;
  g_array_set_clear_func (subjects, subject_clear);
  infos = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_worktree_info_free);
  for (guint i = 1; i < repo->checkouts->len; i++)
    {
      const RtCheckout *checkout = repo->checkouts->pdata[i];
      const RtBranch *base = rt_base_find (repo, checkout);
      Subject subject = { checkout, identify (repo, checkout, base),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
      g_autoptr (GError) problem = NULL;

      if (!measure (repo, scratch, &subject, base, &problem))
        subject.info->problem = g_strdup (problem->message);
      for (guint j = 0; j < subjects->len; j++)
        check_pair (scratch, &g_array_index (subjects, Subject, j), &subject);
      g_array_append_val (subjects, subject);
      g_ptr_array_add (infos, subject.info);
    }
  return infos;
}
