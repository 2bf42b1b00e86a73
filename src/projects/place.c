#include "projects/place.h"

#include "base/error.h"
#include "base/paths.h"
#include "claude/trust.h"
#include "process/environment.h"
#include "process/git.h"

#include <glib/gi18n.h>

void
rt_place_free (RtPlace *self)
{
  g_free (self->folder);
  g_free (self->checkout);
  g_free (self->project);
  g_free (self->branch);
  g_clear_pointer (&self->trust, g_ptr_array_unref);
  g_free (self);
}

static char *
find_main_checkout (const char *checkout, const char *git_dir, const char *common_dir,
                    GCancellable *cancellable)
{
  g_autofree char *worktree = NULL;

  if (g_str_equal (git_dir, common_dir))
    return g_strdup (checkout);
  if (g_str_has_suffix (common_dir, "/.git"))
    return g_path_get_dirname (common_dir);

  /* A submodule's repo names its checkout. A bare one has none. */
  worktree =
      rt_git_read (rt_git_new (checkout, "config", "core.worktree", NULL), cancellable, NULL);
  return g_canonicalize_filename (worktree != NULL ? worktree : ".", common_dir);
}

static void
ask_git (RtPlace *self, GCancellable *cancellable)
{
  g_autofree char *text =
      rt_git_read (rt_git_new (self->folder, "rev-parse", "--path-format=absolute",
                               "--show-toplevel", "--git-dir", "--git-common-dir", NULL),
                   cancellable, NULL);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  if (g_strv_length (lines) != 3)
    return;
  self->checkout = g_strdup (lines[0]);
  self->project = find_main_checkout (lines[0], lines[1], lines[2], cancellable);
  self->branch =
      rt_git_read (rt_git_new (self->folder, "branch", "--show-current", NULL), cancellable, NULL);
  if (g_strcmp0 (self->branch, "") == 0)
    g_clear_pointer (&self->branch, g_free);
}

static void
inspect_thread (GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
  g_autoptr (RtPlace) self = g_new0 (RtPlace, 1);
  GError *error = NULL;

  self->folder = rt_path_resolve_folder (folder, &error);
  if (self->folder != NULL && !g_utf8_validate (self->folder, -1, NULL))
    rt_fail (&error, RT_ERROR_USAGE,
             _ ("The real path of %s is not UTF-8, which Claude Code needs"), (char *) folder);
  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  ask_git (self, cancellable);
  if (self->project == NULL)
    self->project = g_strdup (self->folder);
  self->trust = rt_trust_scan (self->folder, self->project);
  g_task_return_pointer (task, g_steal_pointer (&self), (GDestroyNotify) rt_place_free);
}

void
rt_place_inspect_async (const char *folder, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (folder), g_free);
  rt_environment_run_in_thread (task, inspect_thread);
}

RtPlace *
rt_place_inspect_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
