/* The ignored files that .worktreeinclude brings into a new worktree, such as .env. */
#pragma once

#include "git/repo/repo.h"

#include <gio/gio.h>

/* Copies those that are not there yet, notes them in `record`, and tells of it in `log`. */
gboolean rt_include_copy (const char *project, const char *path, JsonObject *record, GString *log,
                          GCancellable *cancellable, GError **error);

/* The copies that were edited since, and differ from the main checkout's. */
GPtrArray *rt_include_list_edited (const RtRepo *repo, const RtCheckout *checkout);
