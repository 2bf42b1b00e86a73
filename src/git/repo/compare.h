/* From changed files to their lines. */
#pragma once

#include "git/repo/repo.h"

/* An RtFileDiff for each of `changes`. */
GPtrArray *rt_changes_compare (const RtRepo *repo, const RtCheckout *checkout, GPtrArray *changes,
                               GError **error);
