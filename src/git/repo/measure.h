/* How a repo's worktrees stand against their bases and each other. */
#pragma once

#include "git/repo/base.h"
#include "git/repo/scratch.h"

/* An RtWorktreeInfo for each linked worktree. */
GPtrArray *rt_repo_measure (const RtRepo *repo, GError **error);

/* Whether the base has what `checkout`'s own commits changed, as after a squash or a rebase. */
gboolean rt_checkout_is_squashed (const RtRepo *repo, RtScratch *scratch,
                                  const RtCheckout *checkout, const RtBase *base);
