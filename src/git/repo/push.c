/* Pushes and pull requests. */
#include "git/repo/deed.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "process/environment.h"
#include "process/git.h"

#include <glib/gi18n.h>

#define NETWORK_TIMEOUT_MS (10 * 60 * 1000)

gboolean
rt_worktrees_can_open_pull_request (void)
{
  g_autofree char *program = rt_environment_find_program ("gh");

  return program != NULL;
}

static char *
choose_remote (RtDeed *self, const RtBranch *base, const char *ref, GError **error)
{
  const char *project = self->repo->project;
  g_autofree char *configured = rt_git_read (
      rt_git_new (project, "for-each-ref", "--format=%(push:remotename)", ref, NULL), NULL, NULL);
  g_autofree char *text = rt_git_read (rt_git_new (project, "remote", NULL), NULL, NULL);
  g_autofree char *shown = rt_path_abbreviate (project);
  g_auto (GStrv) remotes = g_strsplit (text ?: "", "\n", -1);
  const char *wishes[] = { configured, "origin", base->remote,
                           g_strv_length (remotes) == 1 ? remotes[0] : NULL };

  for (guint i = 0; i < G_N_ELEMENTS (wishes); i++)
    if (wishes[i] != NULL && g_strv_contains ((const char *const *) remotes, wishes[i]))
      return g_strdup (wishes[i]);
  if (remotes[0] == NULL)
    rt_fail (error, RT_ERROR_REFUSED,
             _ ("%s has no remote to push to. Add one with “git remote add origin URL”."), shown);
  else
    rt_fail (error, RT_ERROR_REFUSED,
             _ ("%s has several remotes. Choose one with “git config remote.pushDefault NAME”."),
             shown);
  return NULL;
}

static char *
run_gh (RtCommand *command, GError **error)
{
  command->timeout_ms = NETWORK_TIMEOUT_MS;
  rt_command_setenv (command, "GH_PROMPT_DISABLED", "1");
  return rt_git_read (command, NULL, error);
}

static JsonObject *
open_pull_request (RtDeed *self, const RtBranch *base, GError **error)
{
  const char *path = self->checkout->path;
  const char *branch = self->checkout->branch;
  const char *message = self->request->message;
  g_autofree char *known = run_gh (rt_command_new (path, "gh", "pr", "list", "--head", branch,
                                                   "--json", "url", "--jq", ".[0].url", NULL),
                                   NULL);
  g_autofree char *output = NULL;
  const char *url = known;
  JsonObject *report;

  if (known == NULL || !g_str_has_prefix (known, "http"))
    {
      RtCommand *command = rt_command_new (path, "gh", "pr", "create", "--head", branch, "--base",
                                           rt_branch_get_short_name (base), NULL);
      g_auto (GStrv) parts = rt_text_is_blank (message) ? NULL : g_strsplit (message, "\n", 2);

      if (parts != NULL)
        rt_command_add (command, "--title", g_strstrip (parts[0]), "--body",
                        parts[1] != NULL ? g_strstrip (parts[1]) : "", NULL);
      else
        rt_command_add (command, "--fill", NULL);
      output = run_gh (command, error);
      if (output == NULL)
        {
          g_prefix_error (error, _ ("%s was pushed, but gh opened no pull request: "), branch);
          return NULL;
        }
      url = strrchr (output, '\n') != NULL ? strrchr (output, '\n') + 1 : output;
    }
  report = rt_deed_report (output != NULL ? _ ("Opened %s") : _ ("Updated %s"), url);
  json_object_set_member (report, "url", rt_json_of_string (url));
  return report;
}

JsonObject *
rt_deed_push (RtDeed *self, GError **error)
{
  gboolean pull_request = self->request->action == RT_WORKTREE_PULL_REQUEST;
  const char *branch = self->checkout->branch;
  const RtBranch *base = rt_base_require (self->repo, self->checkout, error);
  g_autofree char *ref = g_strconcat (RT_LOCAL_REFS, branch, NULL);
  g_autofree char *refspec = g_strconcat (ref, ":", ref, NULL);
  g_autofree char *remote = NULL;
  RtCommand *command;

  if (base == NULL)
    return NULL;
  if (pull_request && !rt_worktrees_can_open_pull_request ())
    {
      rt_fail (
          error, RT_ERROR_SETUP,
          _ ("Pull requests need GitHub’s “gh”, which is not installed. You can push instead."));
      return NULL;
    }
  if (g_strcmp0 (branch, rt_branch_get_short_name (base)) == 0)
    {
      rt_fail (error, RT_ERROR_REFUSED,
               _ ("This worktree is on its base, %s, which ratchet never pushes"), branch);
      return NULL;
    }
  remote = choose_remote (self, base, ref, error);
  if (remote == NULL || !rt_deed_settle (self, error))
    return NULL;
  command = rt_git_new (self->checkout->path, "push", "--quiet", "--set-upstream", "--", remote,
                        refspec, NULL);
  command->timeout_ms = NETWORK_TIMEOUT_MS;
  if (!rt_git_do (command, NULL, error))
    return NULL;
  return pull_request ? open_pull_request (self, base, error)
                      : rt_deed_report (_ ("Pushed %s to %s/%s"), branch, remote, branch);
}
