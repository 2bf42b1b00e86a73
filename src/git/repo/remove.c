#include "git/repo/deed.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "git/repo/modules.h"
#include "git/repo/record.h"
#include "git/repo/rescue.h"
#include "git/repo/scratch.h"
#include "git/repo/unsaved.h"

#include <glib/gi18n.h>

/* What no force overrides. */
static gboolean
check_removable (const RtRepo *repo, const RtCheckout *checkout, GError **error)
{
  if (checkout->lock != NULL && !rt_json_string_is (checkout->record, "stage", "planned"))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s is locked. Run “git worktree unlock” on it first."), checkout->path);
  for (guint i = 0; i < repo->checkouts->len; i++)
    {
      const RtCheckout *other = repo->checkouts->pdata[i];

      if (other != checkout && !other->missing && rt_path_is_within (other->path, checkout->path))
        return rt_fail (error, RT_ERROR_REFUSED, _ ("Remove the worktree inside it first: %s"),
                        other->path);
    }
  return TRUE;
}

static char *
save_commit (const RtRepo *repo, const RtCheckout *checkout, GError **error)
{
  g_autoptr (RtScratch) scratch = rt_scratch_new (repo, error);
  g_autofree char *snapshot = NULL;

  if (scratch == NULL)
    return NULL;
  rt_scratch_keep_objects (scratch);
  snapshot = checkout->missing ? g_strdup (checkout->head ?: "HEAD")
                               : rt_scratch_snapshot (scratch, checkout, error);
  return snapshot != NULL ? rt_rescue_commit (repo, checkout, snapshot, error) : NULL;
}

static gboolean
save (const RtRepo *repo, const RtCheckout *checkout, JsonObject *report, GString *summary,
      GError **error)
{
  g_autofree char *ref = save_commit (repo, checkout, error);
  const char *recover[] = { "git", "-C", repo->project, "branch", "recovered", ref, NULL };
  g_autofree char *command = rt_command_quote (recover);
  g_autofree char *folder = NULL;

  if (ref == NULL || !rt_rescue_files (checkout, &folder, error))
    return FALSE;
  json_object_set_string_member (report, "savedRef", ref);
  g_string_append_printf (
      summary,
      _ ("\nIts commits and uncommitted work are saved. To get them back as a branch:\n  %s"),
      command);
  if (folder == NULL)
    return TRUE;
  json_object_set_string_member (report, "savedFolder", folder);
  g_string_append_printf (
      summary,
      _ ("\nIts files, ignored ones and submodules too, stay here until you delete them:\n  %s"),
      folder);
  return TRUE;
}

static gboolean
discard (const RtRepo *repo, const RtCheckout *checkout, gboolean saved, GError **error)
{
  g_autofree char *modules = rt_checkout_dup_modules_path (checkout);
  g_autofree char *declared = g_build_filename (checkout->path, ".gitmodules", NULL);
  g_autofree char *state = rt_record_dup_path (checkout->path, NULL);
  g_autoptr (JsonObject) retired = rt_json_build ("retired", rt_json_of_bool (TRUE), NULL);
  RtCommand *command = rt_git_new (repo->project, "worktree", "remove", NULL);

  /* Unforced, git checks once more for changes; but it then refuses any worktree with submodules.
   */
  if (saved || checkout->missing || g_file_test (modules, G_FILE_TEST_EXISTS)
      || g_file_test (declared, G_FILE_TEST_EXISTS))
    rt_command_add (command, "--force", "--force", NULL);
  rt_command_add (command, checkout->path, NULL);
  if (!rt_git_do (command, NULL, error) || !rt_file_remove_tree (state, error))
    return FALSE;

  /* Its agents must not find another task's worktree in its place. */
  return rt_json_string (checkout->record, "stage") == NULL
         || rt_record_save (checkout->path, retired, error);
}

static gboolean
delete_branch (const RtRepo *repo, const RtCheckout *checkout)
{
  g_autofree char *ref = g_strconcat (RT_LOCAL_REFS, checkout->branch, NULL);
  g_autofree char *now =
      rt_git_read (rt_git_new (repo->project, "rev-parse", ref, NULL), NULL, NULL);

  return g_strcmp0 (now, checkout->head) == 0
         && rt_git_do (
             rt_git_new (repo->project, "branch", "--quiet", "-D", "--", checkout->branch, NULL),
             NULL, NULL);
}

JsonObject *
rt_deed_remove (RtDeed *self, GError **error)
{
  const RtCheckout *checkout = self->checkout;
  const char *name = checkout->branch ?: checkout->path;
  g_autoptr (GString) saved = g_string_new (NULL);
  g_autoptr (JsonObject) report = json_object_new ();
  g_autofree char *unsaved = NULL;
  g_autofree char *summary = NULL;
  gboolean landed;
  gboolean stays;

  if (!check_removable (self->repo, checkout, error))
    return NULL;
  unsaved = rt_checkout_describe_unsaved (self->repo, checkout, &landed);
  if (*unsaved != '\0' && !self->request->force)
    {
      g_set_error (error, RT_GIT_ERROR, RT_GIT_ERROR_UNSAVED,
                   _ ("%s has work that exists nowhere else:%s"), name, unsaved);
      return NULL;
    }
  if ((*unsaved != '\0' && !save (self->repo, checkout, report, saved, error))
      || !discard (self->repo, checkout, *unsaved != '\0', error))
    {
      if (saved->len > 0)
        g_prefix_error (error, "%s\n", saved->str + 1);
      return NULL;
    }

  /* Only a branch that ratchet made goes with its worktree. */
  stays = checkout->branch != NULL
          && !((landed || *unsaved != '\0') && rt_json_bool (checkout->record, "ownsBranch")
               && rt_json_string_is (checkout->record, "branch", checkout->branch)
               && delete_branch (self->repo, checkout));
  summary = g_strdup_printf (stays ? _ ("Removed the worktree of %s, and kept the branch.%s")
                                   : _ ("Removed %s.%s"),
                             name, saved->str);
  json_object_set_member (report, "summary", rt_json_of_string (summary));
  return g_steal_pointer (&report);
}
