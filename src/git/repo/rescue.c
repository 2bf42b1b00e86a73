#include "git/repo/rescue.h"

#include "base/files.h"
#include "base/text.h"
#include "git/repo/modules.h"
#include "git/repo/record.h"
#include "git/start.h"
#include "process/git.h"

#include <unistd.h>

static char *
dup_name (const RtCheckout *checkout)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *day = g_date_time_format (now, "%Y%m%d");
  g_autofree char *folder = g_path_get_basename (checkout->path);
  g_autofree char *slug = rt_branch_name_suggest (folder);
  g_autofree char *random = rt_text_random_hex (6);

  return g_strjoin ("-", slug, day, random, NULL);
}

char *
rt_rescue_commit (const RtRepo *repo, const RtCheckout *checkout, const char *commit,
                  GError **error)
{
  g_autofree char *name = dup_name (checkout);
  g_autofree char *ref = g_strconcat ("refs/ratchet/saved/", name, NULL);

  return rt_git_do (rt_git_new (repo->project, "update-ref", ref, commit, "", NULL), NULL, error)
             ? g_steal_pointer (&ref)
             : NULL;
}

/* mv also moves a folder to another file system, and deletes nothing until it has. */
static gboolean
move (const char *from, const char *saved, const char *name, char **folder, GError **error)
{
  g_autofree char *to = g_build_filename (saved, name, NULL);

  if (!g_file_test (from, G_FILE_TEST_EXISTS))
    return TRUE;
  rt_text_set (folder, saved);
  return rt_file_make_parents (to, error)
         && rt_git_do (rt_command_new (NULL, "mv", "--", from, to, NULL), NULL, error);
}

/* git refuses to open a repo whose checkout is gone. */
static void
make_bare (const char *saved)
{
  g_autofree char *folder = g_build_filename (saved, "submodules", NULL);
  g_autoptr (GPtrArray) repos = rt_modules_list (folder);

  for (guint i = 0; i < repos->len; i++)
    {
      g_autofree char *config = g_build_filename (repos->pdata[i], "config", NULL);

      rt_git_do (rt_git_new (saved, "config", "--file", config, "--unset", "core.worktree", NULL),
                 NULL, NULL);
      rt_git_do (rt_git_new (saved, "config", "--file", config, "core.bare", "true", NULL), NULL,
                 NULL);
    }
}

gboolean
rt_rescue_files (const RtCheckout *checkout, char **folder, GError **error)
{
  g_autofree char *name = dup_name (checkout);
  g_autofree char *saved = rt_worktrees_path ("saved", name);
  g_autofree char *link = g_build_filename (saved, "files", ".git", NULL);
  g_autofree char *modules = rt_checkout_dup_modules_path (checkout);

  if (!move (checkout->path, saved, "files", folder, error))
    return FALSE;

  /* It would point at the next worktree of that name. */
  unlink (link);
  if (!move (modules, saved, "submodules", folder, error))
    return FALSE;
  make_bare (saved);
  return TRUE;
}
