/* Repos that plugins and catalogs come from. All of this blocks. */
#pragma once

#include <gio/gio.h>

/* Checks out `commit`, else `ref`, else the default branch, in the new `folder`, with no history.
 * Gives the commit. */
char *rt_repo_download (const char *link, const char *ref, const char *commit, const char *folder,
                        GCancellable *cancellable, GError **error);

/* Whether its default branch is still at `commit`. FALSE if it cannot be asked. */
gboolean rt_repo_is_at (const char *link, const char *commit, GCancellable *cancellable);
