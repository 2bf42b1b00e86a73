/* The checkout that a call is about: that of the agent "id", or the worktree "branch" of the repo
 * at "folder", or without a branch the checkout that holds "folder". */
#pragma once

#include "api/call.h"

typedef JsonNode *(*RtWorktreeOperation) (RtCall *call, const char *path, GError **error);

/* Finds the checkout, and then runs `operation` as a row's would be run. */
JsonNode *rt_call_with_worktree (RtCall *call, RtWorktreeOperation operation, GError **error);

/* The same without asking git where that can be avoided: `path` is a folder within the checkout. */
JsonNode *rt_call_with_folder (RtCall *call, RtWorktreeOperation operation, GError **error);

RtWorktrees *rt_call_get_worktrees (RtCall *call);
