/* What the owner does with a worktree. Actions on one repo take turns, and none can be cancelled:
 * each happens whole or not at all. Errors are sentences for the owner. */
#pragma once

#include "git/error.h"
#include "git/worktrees.h"

typedef enum
{
  RT_WORKTREE_COMMIT,       /* All uncommitted and untracked files. */
  RT_WORKTREE_MERGE,        /* Into the base. */
  RT_WORKTREE_SQUASH,       /* Into the base, as one commit. */
  RT_WORKTREE_UPDATE,       /* Fetches the base and merges it into the worktree. */
  RT_WORKTREE_PUSH,         /* To the remote branch of the same name, never another. */
  RT_WORKTREE_PULL_REQUEST, /* Pushes, and opens one with gh. */
  RT_WORKTREE_HAND_OVER,    /* Asks its agent to resolve its conflicts with the base. */
  RT_WORKTREE_REMOVE,
} RtWorktreeAction;

typedef struct
{
  RtWorktreeAction action;

  /* For commits, and a pull request's title and body. NULL takes the agent's title for a commit or
   * a squash, and the commits' own words for a pull request. */
  const char *message;

  /* The answer to RT_GIT_ERROR_UNCOMMITTED: commit first. */
  gboolean commit;

  /* The answer to RT_GIT_ERROR_UNSAVED: save the work, then remove. For a merge, push or pull
   * request: go on with the commits alone, even while an agent works there. */
  gboolean force;

  const char *plugin; /* Who asks, if not the owner. */
} RtWorktreeRequest;

/* Gives {"summary"}, a text for the owner, and where they apply:
 *
 *   "url"                      of the pull request
 *   "agentId"                  that was handed the conflict
 *   "savedRef", "savedFolder"  after a forced removal; the summary then has several lines, which
 *                              say how to get the work back */
void rt_worktrees_act_async (RtWorktrees *self, const char *path, const RtWorktreeRequest *request,
                             GAsyncReadyCallback callback, gpointer user_data);
JsonObject *rt_worktrees_act_finish (GAsyncResult *result, GError **error);

/* Whether gh is installed. */
gboolean rt_worktrees_can_open_pull_request (void);
