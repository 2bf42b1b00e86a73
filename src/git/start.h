/* A new task in a worktree. */
#pragma once

#include "git/worktrees.h"

typedef struct
{
  /* A new branch, an existing local or remote one, or that of an existing worktree. NULL or ""
   * names a new one from the task. */
  const char *branch;

  /* What a new branch starts from; NULL for the default. With a base, `branch` must be new. */
  const char *base;
} RtWorktreeChoice;

/* Like rt_agents_start_async(), RT_ERROR_UNTRUSTED included. A bad name, a repo with no commits and
 * a folder that is no repo fail here. The agent's card then shows the fetch, checkout and set-up.
 */
void rt_worktrees_start_async (RtWorktrees *self, const RtTask *task,
                               const RtWorktreeChoice *choice, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
RtAgent *rt_worktrees_start_finish (GAsyncResult *result, GError **error);

/* The name that a task with this title gets, such as "fix-the-cart"; a number is added if it is
 * taken. */
char *rt_branch_name_suggest (const char *title);

/* The branches to choose from, the newest commit first:
 *
 *   [{"name", "remote": bool, "worktree": path or null, "inMainCheckout": bool, "isBase": bool}]
 *
 * "isBase" marks the default base. A remote branch, such as "origin/fix", is listed if no local one
 * has its name. Any of them can be a base, and any but the main checkout's a task's branch. It
 * fails where no worktree can be made, saying why. */
void rt_branches_list_async (const char *folder, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
JsonArray *rt_branches_list_finish (GAsyncResult *result, GError **error);
