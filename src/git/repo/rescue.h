/* Saving a worktree's work before it goes. */
#pragma once

#include "git/repo/repo.h"

/* Keeps `commit` under a new ref below refs/ratchet/saved, and gives that. */
char *rt_rescue_commit (const RtRepo *repo, const RtCheckout *checkout, const char *commit,
                        GError **error);

/* Moves the whole folder to FOLDER/files, and its submodules' repos to FOLDER/submodules, where
 * FOLDER is new and lies under worktrees/saved. `folder` stays NULL if there is neither. */
gboolean rt_rescue_files (const RtCheckout *checkout, char **folder, GError **error);
