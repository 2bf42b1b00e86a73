/* The branch that work starts from and returns to. It has two ends, the local branch and its
 * upstream, and a commit that either has counts as the base's. */
#pragma once

#include "git/repo/repo.h"

#include <gio/gio.h>

typedef struct
{
  const RtBranch *branch;
  const RtBranch *upstream; /* `branch` again if it has none. */
  const RtBranch *tip;      /* The upstream if that is simply ahead, else `branch`. */
} RtBase;

/* The main checkout's branch; on a detached HEAD, origin's default, main or master. Or NULL. */
const RtBranch *rt_base_find_default (const RtRepo *repo);

/* NULL for the main checkout, and where there is none but its own branch. */
const RtBranch *rt_base_find (const RtRepo *repo, const RtCheckout *checkout);
const RtBranch *rt_base_require (const RtRepo *repo, const RtCheckout *checkout, GError **error);

RtBase rt_base_resolve (const RtRepo *repo, const RtBranch *branch);

/* Fetches what `branch` follows, if anything, within a time limit, and reads the branches again. It
 * moves no local branch. */
gboolean rt_base_fetch (RtRepo *repo, const RtBranch *branch, GCancellable *cancellable,
                        GError **error);

/* Where `checkout` left the base; its HEAD if `base` is NULL. */
char *rt_base_find_fork (const RtRepo *repo, const RtBranch *base, const RtCheckout *checkout,
                         GError **error);
