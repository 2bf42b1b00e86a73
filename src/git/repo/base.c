#include "git/repo/base.h"

#include "base/error.h"
#include "process/git.h"

#include <glib/gi18n.h>

#define FETCH_TIMEOUT_MS 20000

const RtBranch *
rt_base_find_default (const RtRepo *repo)
{
  const RtCheckout *first = repo->checkouts->pdata[0];
  const RtBranch *origin = rt_repo_find_branch (repo, "origin/HEAD");
  const char *names[] = { first->branch, origin != NULL ? rt_branch_get_short_name (origin) : NULL,
                          "main", "master" };
  const RtBranch *found = NULL;

  for (guint i = 0; found == NULL && i < G_N_ELEMENTS (names); i++)
    found = rt_repo_find_branch (repo, names[i]);
  return found;
}

const RtBranch *
rt_base_find (const RtRepo *repo, const RtCheckout *checkout)
{
  const char *name = rt_json_string (checkout->record, "base");
  const RtBranch *base = rt_repo_find_branch (repo, name);

  if (base == NULL)
    base = rt_base_find_default (repo);
  return checkout->main || base == NULL || g_strcmp0 (base->name, checkout->branch) == 0 ? NULL
                                                                                         : base;
}

const RtBranch *
rt_base_require (const RtRepo *repo, const RtCheckout *checkout, GError **error)
{
  const RtBranch *base = rt_base_find (repo, checkout);

  if (base == NULL)
    rt_fail (error, RT_ERROR_REFUSED, _ ("%s has no base branch other than its own"),
             checkout->path);
  return base;
}

static const RtBranch *
find_upstream (const RtRepo *repo, const RtBranch *branch)
{
  const RtBranch *upstream = rt_repo_lookup_ref (repo, "", branch->upstream);

  return upstream != NULL && !upstream->local ? upstream : branch;
}

RtBase
rt_base_resolve (const RtRepo *repo, const RtBranch *branch)
{
  RtBase base = { branch, find_upstream (repo, branch), branch };

  if (!g_str_equal (branch->commit, base.upstream->commit)
      && rt_git_do (rt_git_new (repo->project, "merge-base", "--is-ancestor", branch->commit,
                                base.upstream->commit, NULL),
                    NULL, NULL))
    base.tip = base.upstream;
  return base;
}

gboolean
rt_base_fetch (RtRepo *repo, const RtBranch *branch, GCancellable *cancellable, GError **error)
{
  const char *short_name = rt_branch_get_short_name (branch);
  g_autofree char *remote = NULL;
  g_autofree char *refspec = NULL;
  RtCommand *command;

  if (branch->local && g_str_has_prefix (branch->upstream, RT_REMOTE_REFS))
    {
      remote = g_strdup (branch->remote);
      refspec = g_strconcat ("+", branch->remote_ref, ":", branch->upstream, NULL);
    }
  else if (short_name != branch->name)
    {
      remote = g_strndup (branch->name, short_name - branch->name - 1);
      refspec = g_strconcat ("+" RT_LOCAL_REFS, short_name, ":", branch->ref, NULL);
    }
  else
    return TRUE;
  command = rt_git_new (repo->project, "fetch", "--quiet", "--no-write-fetch-head", "--no-auto-gc",
                        "--no-recurse-submodules", "--refmap=", "--", remote, refspec, NULL);
  command->timeout_ms = FETCH_TIMEOUT_MS;
  return rt_git_do (command, cancellable, error) && rt_repo_read_branches (repo, error);
}

char *
rt_base_find_fork (const RtRepo *repo, const RtBranch *base, const RtCheckout *checkout,
                   GError **error)
{
  char *fork;

  if (checkout->head == NULL)
    {
      rt_fail (error, RT_ERROR_REFUSED, _ ("%s has no commits yet"), checkout->path);
      return NULL;
    }
  if (base == NULL)
    return g_strdup (checkout->head);
  fork = rt_git_read (rt_git_new (repo->project, "merge-base", checkout->head, base->commit,
                                  find_upstream (repo, base)->commit, NULL),
                      NULL, NULL);
  if (fork == NULL)
    rt_fail (error, RT_ERROR_REFUSED, _ ("%s has no commit in common with %s"), checkout->path,
             base->name);
  return fork;
}
