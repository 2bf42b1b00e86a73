/* Choosing a task's branch and folder. */
#pragma once

#include "git/repo/repo.h"
#include "git/start.h"

/* Fails where no worktree can be made. */
gboolean rt_plan_check_repo (const RtRepo *repo, GError **error);

/* Gives the worktree's path and sets `branch`. Unless the worktree exists, its record now reserves
 * both. Plans for one repo must take turns. */
char *rt_plan_worktree (const RtRepo *repo, const RtWorktreeChoice *choice, const char *title,
                        const char *plugin, char **branch, GError **error);

/* Where ratchet keeps a repo's worktree of that name. */
char *rt_plan_dup_path (const RtRepo *repo, const char *name);
