#include "away/edits.h"

#include "base/paths.h"
#include "process/git.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_LINKS 40

/* Where a write to `path` would land. NULL if that is not certain, as through a dangling link. */
static char *
resolve (const char *path)
{
  char *real = strlen (path) < PATH_MAX ? realpath (path, NULL) : NULL;
  g_autofree char *name = NULL;
  g_autofree char *parent = NULL;
  g_autofree char *real_parent = NULL;
  struct stat info;

  if (real != NULL || lstat (path, &info) == 0 || errno != ENOENT || g_str_has_suffix (path, "/"))
    return real;
  name = g_path_get_basename (path);
  parent = g_path_get_dirname (path);
  real_parent = resolve (parent);
  return real_parent != NULL ? g_build_filename (real_parent, name, NULL) : NULL;
}

/* These decide what runs unasked. Some file systems ignore case. */
static gboolean
has_guarded_name (const char *relative)
{
  return g_regex_match_simple (
      "(^|/)\\.(git|githooks|husky|claude|mcp\\.json|codework|ratchet[^/]*)(/|$)", relative,
      G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean
leads_to (const char *folder, const char *name, const char *target)
{
  g_autofree char *path = g_canonicalize_filename (name, folder);
  g_autofree char *real = resolve (path);

  /* The edit may be what creates the file that a dangling link names. */
  for (int hops = 0; real == NULL && hops < MAX_LINKS; hops++)
    {
      g_autofree char *link = g_file_read_link (path, NULL);
      g_autofree char *parent = g_path_get_dirname (path);
      g_autofree char *real_parent = realpath (parent, NULL);

      if (link == NULL || real_parent == NULL)
        break;
      g_free (path);
      path = g_canonicalize_filename (link, real_parent);
      real = resolve (path);
    }
  return real != NULL && rt_path_is_within (target, real);
}

/* A guarded file or a hook can be a link to an ordinary-looking file. */
static gboolean
is_behind_link (const char *folder, gboolean any_name, const char *target)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    if ((any_name || has_guarded_name (name)) && leads_to (folder, name, target))
      return TRUE;
  return FALSE;
}

static gboolean
is_guarded (const char *folder, const char *target, GCancellable *cancellable)
{
  g_autofree char *hooks = rt_git_read (
      rt_git_new (folder, "rev-parse", "--path-format=absolute", "--git-path", "hooks", NULL),
      cancellable, NULL);
  g_autofree char *claude = g_build_filename (folder, ".claude", NULL);

  return has_guarded_name (target + strlen (folder)) || is_behind_link (folder, FALSE, target)
         || is_behind_link (claude, TRUE, target)
         || (hooks != NULL
             && (leads_to (folder, hooks, target) || is_behind_link (hooks, TRUE, target)));
}

const char *
rt_away_object_to_edit (const char *agent_folder, const char *file, GCancellable *cancellable)
{
  g_autofree char *folder = realpath (agent_folder, NULL);
  g_autofree char *home = realpath (g_get_home_dir (), NULL);
  g_autofree char *target = NULL;
  struct stat info;

  /* After a link, ".." means one thing to the kernel and another to a program that tidies paths. */
  if (file != NULL && g_path_is_absolute (file) && strstr (file, "/../") == NULL
      && !g_str_has_suffix (file, "/.."))
    target = resolve (file);
  if (folder == NULL || target == NULL || !rt_path_is_within (target, folder))
    return _ ("The file is not plainly inside the agent’s folder");
  if ((home != NULL && rt_path_is_within (home, folder))
      || (rt_path_is_within (target, rt_home ()) && rt_path_is_within (rt_home (), folder)))
    return _ ("The agent’s folder holds your home folder, or ratchet’s");
  if (is_guarded (folder, target, cancellable)
      || (rt_path_is_within (file, folder) && has_guarded_name (file + strlen (folder))))
    return _ ("The file is part of git’s, Claude’s or ratchet’s own set-up");
  if (stat (target, &info) == 0 && (!S_ISREG (info.st_mode) || info.st_nlink > 1))
    return _ ("The file is not an ordinary one, or has another name elsewhere");
  return NULL;
}
