/* Merging in both directions. A merge is tried in memory first, so a conflict never reaches a
 * checkout; the real one runs in the owner's git, with their hooks and signing. */
#include "git/repo/deed.h"

#include "base/error.h"
#include "base/text.h"
#include "git/repo/landing.h"
#include "git/repo/measure.h"
#include "git/repo/plan.h"
#include "git/repo/record.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

/* For git's own files: the index, a commit and its trees. */
#define SPARE_BYTES (1 << 20)

static gboolean
contains (RtDeed *self, const char *descendant, const char *commit)
{
  return rt_git_do (
      rt_git_new (self->repo->project, "merge-base", "--is-ancestor", commit, descendant, NULL),
      NULL, NULL);
}

static char *
try_merge (RtDeed *self, RtScratch *scratch, const RtBase *base, GError **error)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *tree =
      rt_scratch_merge (scratch, base->tip->commit, self->checkout->head, conflicts, error);
  g_autofree char *names = rt_names_summarize (conflicts);

  if (conflicts->len == 0)
    return g_steal_pointer (&tree);
  g_set_error (error, RT_GIT_ERROR, RT_GIT_ERROR_CONFLICT,
               _ ("%s conflicts with %s in %s. Nothing was merged."), self->checkout->branch,
               base->branch->name, names);
  return NULL;
}

/* git would refuse too, and name neither its setting nor a way out. */
static gboolean
check_merge_commit (RtDeed *self, const RtBase *base, GError **error)
{
  g_autofree char *setting =
      rt_git_read (rt_git_new (self->repo->project, "config", "merge.ff", NULL), NULL, NULL);
  const char *head = self->checkout->head;

  if (g_strcmp0 (setting, "only") != 0 || contains (self, head, base->tip->commit)
      || contains (self, base->tip->commit, head))
    return TRUE;
  return rt_fail (
      error, RT_ERROR_REFUSED,
      _ ("%s and %s both have new commits, and your git setting merge.ff=only forbids a merge commit. Run “git rebase %s” in %s, or land the work with Squash."),
      self->checkout->branch, base->tip->name, base->tip->name, self->checkout->path);
}

/* Whether making the file `name` would replace something that the merge does not itself delete. */
static gboolean
is_in_the_way (const char *top, const char *name)
{
  g_autofree char *path = g_build_filename (top, name, NULL);
  g_autoptr (GPtrArray) untracked = NULL;
  struct stat status;

  if (lstat (path, &status) != 0)
    {
      g_autofree char *parent = errno == ENOTDIR ? g_path_get_dirname (name) : NULL;

      return parent != NULL && is_in_the_way (top, parent);
    }
  untracked = rt_git_list (
      rt_git_new (top, "--literal-pathspecs", "ls-files", "--others", "-z", "--", name, NULL),
      NULL);
  return untracked == NULL || untracked->len > 0;
}

/* The size of each file that going from the checkout's commit to `tree` writes, a line each. */
static char *
list_written_sizes (RtScratch *scratch, const RtCheckout *target, const char *tree, GError **error)
{
  g_autoptr (GPtrArray) fields = rt_git_list (
      rt_scratch_use (scratch, rt_git_new (target->path, "diff-tree", "-r", "-z",
                                           "--diff-filter=AMT", target->head, tree, NULL)),
      error);
  GString *blobs;
  RtCommand *command;

  if (fields == NULL)
    return NULL;

  /* ":MODE MODE BLOB BLOB STATUS", and then the path. */
  blobs = g_string_new (NULL);
  for (guint i = 0; i < fields->len; i += 2)
    {
      g_auto (GStrv) words = g_strsplit (fields->pdata[i], " ", -1);

      if (g_strv_length (words) == 5)
        g_string_append_printf (blobs, "%s\n", words[3]);
    }
  command = rt_git_new (target->path, "cat-file", "--batch-check=%(objectsize)", NULL);
  command->input = g_string_free_to_bytes (blobs);
  return rt_git_read (rt_scratch_use (scratch, command), NULL, error);
}

/* git leaves half-written files behind when the disk fills up, and cannot take them back. */
static gboolean
check_space (RtScratch *scratch, const RtCheckout *target, const char *tree, GError **error)
{
  g_autofree char *text = list_written_sizes (scratch, target, tree, error);
  g_auto (GStrv) sizes = text != NULL ? g_strsplit (text, "\n", -1) : NULL;
  g_autofree char *shown = NULL;
  guint64 needed = SPARE_BYTES;
  struct statvfs disk;

  /* Some file systems tell no size. */
  if (sizes == NULL || statvfs (target->path, &disk) != 0 || disk.f_blocks == 0)
    return sizes != NULL;

  /* A submodule's line is "COMMIT missing". */
  for (guint i = 0; sizes[i] != NULL; i++)
    if (strchr (sizes[i], ' ') == NULL)
      needed += g_ascii_strtoull (sizes[i], NULL, 10) + disk.f_frsize;
  shown = g_format_size (needed);
  return needed <= (guint64) disk.f_bavail * disk.f_frsize
         || rt_fail (
             error, RT_ERROR_REFUSED,
             _ ("Nothing was merged: it takes %s of free space in %s. Make room, then try again."),
             shown, target->path);
}

/* git would overwrite an ignored file, such as the owner's .env, without a word. */
static gboolean
check_room (RtScratch *scratch, const RtCheckout *target, const char *tree, GError **error)
{
  g_autoptr (GPtrArray) added = rt_git_list (
      rt_scratch_use (scratch, rt_git_new (target->path, "diff-tree", "-r", "-z", "--name-only",
                                           "--diff-filter=A", target->head, tree, NULL)),
      error);

  for (guint i = 0; added != NULL && i < added->len; i++)
    if (is_in_the_way (target->path, added->pdata[i]))
      return rt_fail (
          error, RT_ERROR_REFUSED,
          _ ("The merge would overwrite %s in %s, which is not in git. Move it away first."),
          (char *) added->pdata[i], target->path);
  return added != NULL && check_space (scratch, target, tree, error);
}

static gboolean
check_clean (const RtCheckout *target, GError **error)
{
  g_autoptr (GPtrArray) files = NULL;
  g_autofree char *names = NULL;

  if (!rt_checkout_check_present (target, error) || !rt_checkout_check_at_rest (target, error)
      || (files = rt_checkout_list_uncommitted (target, FALSE, error)) == NULL)
    return FALSE;
  names = rt_names_summarize (files);
  return files->len == 0
         || rt_fail (
             error, RT_ERROR_REFUSED,
             _ ("%s is checked out in %s with uncommitted changes: %s. Commit or stash them, then merge again."),
             target->branch, target->path, names);
}

/* With no `target`, the base is checked out aside for as long as the merge takes. */
static gboolean
land (RtDeed *self, RtScratch *scratch, const RtCheckout *target, const RtBase *base,
      GError **error)
{
  gboolean squash = self->request->action == RT_WORKTREE_SQUASH;
  g_autofree char *usual = g_strdup_printf ("Merge branch '%s'", self->checkout->branch);
  g_autofree char *random = rt_text_random_hex (6);
  g_autofree char *name = g_strconcat ("merging.", random, NULL);
  g_autofree char *aside = target == NULL ? rt_plan_dup_path (self->repo, name) : NULL;
  RtLanding landing = {
    .project = self->repo->project,
    .path = target != NULL ? target->path : aside,
    .check_out = target != NULL ? NULL : base->branch->name,
    .before = base->branch->commit,

    /* The base catches up with its upstream first, or a squash would swallow its commits. */
    .onto = base->tip->commit,
    .commit = self->checkout->head,
    .message =
        squash || !rt_text_is_blank (self->request->message) ? rt_deed_get_message (self) : usual,
    .squash = squash,
  };

  return rt_landing_run (&landing, scratch, error);
}

/* A base that was named as "origin/main" lands in the local branch that follows it. */
static const RtBranch *
find_target (RtDeed *self, GError **error)
{
  const RtBranch *base = rt_base_require (self->repo, self->checkout, error);
  const RtBranch *local;

  if (base == NULL || base->local)
    return base;
  local = rt_repo_lookup_ref (self->repo, RT_LOCAL_REFS, rt_branch_get_short_name (base));
  if (local != NULL && g_str_equal (local->upstream, base->ref))
    return local;
  rt_fail (error, RT_ERROR_REFUSED,
           _ ("No local branch follows %s. Open a pull request, or run “git branch %s %s” first."),
           base->name, rt_branch_get_short_name (base), base->name);
  return NULL;
}

JsonObject *
rt_deed_merge (RtDeed *self, GError **error)
{
  const RtBranch *branch = find_target (self, error);
  g_autoptr (RtScratch) scratch =
      branch != NULL && rt_deed_settle (self, error) ? rt_scratch_new (self->repo, error) : NULL;
  g_autofree char *tree = NULL;
  const RtCheckout *target;
  RtBase base;

  if (scratch == NULL)
    return NULL;
  base = rt_base_resolve (self->repo, branch);
  if (contains (self, base.tip->commit, self->checkout->head)
      || rt_checkout_is_squashed (self->repo, scratch, self->checkout, &base))
    return rt_deed_report (_ ("%s already has all of %s"), base.tip->name, self->checkout->branch);
  if (self->request->action == RT_WORKTREE_SQUASH || check_merge_commit (self, &base, error))
    tree = try_merge (self, scratch, &base, error);
  if (tree == NULL)
    return NULL;
  target = rt_repo_lookup_branch (self->repo, branch->name);
  if ((target != NULL
       && !(check_clean (target, error) && check_room (scratch, target, tree, error)))
      || !land (self, scratch, target, &base, error))
    return NULL;
  return rt_deed_report (self->request->action == RT_WORKTREE_SQUASH ? _ ("Squashed %s into %s")
                                                                     : _ ("Merged %s into %s"),
                         self->checkout->branch, branch->name);
}

static JsonObject *
update_from (RtDeed *self, const RtBranch *branch, GError **error)
{
  RtCheckout *checkout = self->checkout;
  RtBase base = rt_base_resolve (self->repo, branch);
  g_autoptr (RtScratch) scratch = NULL;
  g_autofree char *tree = NULL;
  g_autofree char *message =
      g_strdup_printf ("Merge branch '%s' into %s", branch->name, checkout->branch);
  RtLanding landing = {
    .project = self->repo->project,
    .path = checkout->path,
    .before = checkout->head,
    .onto = checkout->head,
    .commit = base.tip->commit,
    .message = message,
  };

  if (contains (self, checkout->head, base.tip->commit))
    return rt_deed_report (_ ("%s is up to date with %s"), checkout->branch, branch->name);

  /* With merge.ff=false, catching up would make a commit, which would count as work. */
  if (contains (self, base.tip->commit, checkout->head))
    landing.onto = base.tip->commit;
  scratch = check_merge_commit (self, &base, error) ? rt_scratch_new (self->repo, error) : NULL;
  tree = scratch != NULL ? try_merge (self, scratch, &base, error) : NULL;
  if (tree == NULL || !check_room (scratch, checkout, tree, error)
      || !rt_landing_run (&landing, scratch, error))
    return NULL;

  /* Catching up is not having been merged. */
  if (rt_json_string_is (checkout->record, "start", checkout->head))
    {
      json_object_set_string_member (checkout->record, "start", base.tip->commit);
      rt_record_save (checkout->path, checkout->record, NULL);
    }
  return rt_deed_report (_ ("Updated %s from %s"), checkout->branch, base.tip->name);
}

JsonObject *
rt_deed_update (RtDeed *self, GError **error)
{
  const RtBranch *branch = rt_base_require (self->repo, self->checkout, error);
  g_autoptr (GError) offline = NULL;
  g_autoptr (JsonObject) report = NULL;

  if (branch == NULL || !rt_deed_settle (self, error))
    return NULL;
  rt_base_fetch (self->repo, branch, NULL, &offline);
  branch = rt_base_require (self->repo, self->checkout, error);
  report = branch != NULL ? update_from (self, branch, error) : NULL;
  if (report == NULL || offline == NULL)
    return g_steal_pointer (&report);
  return rt_deed_report (_ ("%s, as it was last fetched. Fetching failed: %s"),
                         rt_json_string (report, "summary"), offline->message);
}

JsonObject *
rt_deed_describe_conflict (RtDeed *self, GError **error)
{
  const RtBranch *branch = rt_checkout_check_present (self->checkout, error)
                               ? rt_base_require (self->repo, self->checkout, error)
                               : NULL;
  g_autoptr (RtScratch) scratch = branch != NULL ? rt_scratch_new (self->repo, error) : NULL;
  g_autofree char *state =
      scratch != NULL ? rt_scratch_snapshot (scratch, self->checkout, error) : NULL;
  const RtBranch *tip = state != NULL ? rt_base_resolve (self->repo, branch).tip : NULL;
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *tree =
      tip != NULL ? rt_scratch_merge (scratch, tip->commit, state, conflicts, error) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  JsonObject *report;

  if (tree == NULL)
    return NULL;
  if (conflicts->len == 0)
    {
      rt_fail (error, RT_ERROR_REFUSED, _ ("This worktree does not conflict with %s"),
               branch->name);
      return NULL;
    }
  g_string_printf (
      text, "Resolve the conflicts with %s\n\nThe work in this worktree conflicts with `%s` in:\n",
      tip->name, tip->name);
  for (guint i = 0; i < conflicts->len; i++)
    {
      g_autofree char *name = rt_text_reveal_line (conflicts->pdata[i]);

      g_string_append_printf (text, "- `%s`\n", name);
    }
  g_string_append_printf (
      text,
      "\nCommit what is uncommitted, merge `%s` into this branch, resolve each conflict so that the intent of both sides "
      "survives, check that it still works, and commit the merge. Stay in this worktree, and do not push.",
      tip->name);
  report = rt_deed_report (_ ("Asked the agent to resolve the conflicts with %s"), branch->name);
  json_object_set_string_member (report, "tell", text->str);
  return report;
}
