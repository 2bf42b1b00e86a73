/* The repos of a worktree's submodules, which git keeps with that worktree and deletes with it. */
#pragma once

#include "git/repo/repo.h"

char *rt_checkout_dup_modules_path (const RtCheckout *checkout);

/* The folders of all repos at or below `folder`, nested submodules included. */
GPtrArray *rt_modules_list (const char *folder);
