/* Work that exists in one worktree and nowhere else. */
#pragma once

#include "git/repo/repo.h"

/* A line for each kind of it; "" if there is none. What cannot be checked counts as unsaved.
 * `landed` says whether the base has all of its commits. */
char *rt_checkout_describe_unsaved (const RtRepo *repo, const RtCheckout *checkout,
                                    gboolean *landed);
