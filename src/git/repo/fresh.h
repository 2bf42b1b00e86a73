/* git reads again each file that is no older than the index, to the second, until it rewrites the
 * index, which looking never does. In a new worktree that is most files. */
#pragma once

#include "git/repo/repo.h"

/* As rt_checkout_list_uncommitted(), untracked files included. Once such files have been found
 * unchanged, git is shown a copy of the index that is dated a second later. */
GPtrArray *rt_fresh_list_uncommitted (const RtCheckout *checkout, GError **error);
