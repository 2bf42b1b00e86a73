/* The files in which a checkout differs from a commit. */
#pragma once

#include "git/change.h"
#include "git/repo/scratch.h"

/* RtChanges, with uncommitted and untracked files. */
GPtrArray *rt_changes_list (RtScratch *scratch, const RtCheckout *checkout, const char *commit,
                            GError **error);

/* The same, but quicker for many files, since counting lines takes most of the time: it may leave
 * out changes after the first screenful, and then sets `partial`. */
GPtrArray *rt_changes_list_first (RtScratch *scratch, const RtCheckout *checkout,
                                  const char *commit, gboolean *partial, GError **error);

/* The same for its commits alone, which needs no look at the files. */
GPtrArray *rt_changes_list_committed (const RtCheckout *checkout, const char *commit,
                                      GError **error);

/* Reads the fields of `git diff --raw --numstat -z`. */
GPtrArray *rt_changes_parse (GPtrArray *fields);
