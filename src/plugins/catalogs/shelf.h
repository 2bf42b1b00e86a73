/* The catalogs that the owner has added, on disk. All of this blocks, and is safe on any thread.
 *
 *   catalogs/NAME/source.json   {"kind", "location", "commit", "catalog"}
 *   catalogs/NAME/repo/         The checkout of one from a git link.
 *
 * One from a link is stored in "catalog". One from a folder is read where it lies. */
#pragma once

#include "plugins/catalogs/catalog.h"

#include <gio/gio.h>

/* `source` is a link, a git link, a folder or a file. `cwd` and `name` may be NULL. Gives its name.
 */
char *rt_shelf_add (const char *source, const char *cwd, const char *name,
                    GCancellable *cancellable, GError **error);

/* Fetches it again. After a failure, the stored one is as it was. */
gboolean rt_shelf_refresh (const char *name, GCancellable *cancellable, GError **error);

gboolean rt_shelf_remove (const char *name, GError **error);

RtCatalog *rt_shelf_read (const char *name, GError **error);

/* All, by name. Those of `known` that have not changed are not read again. One that cannot be read
 * is empty, and has the cause as its problem. */
GPtrArray *rt_shelf_read_all (GPtrArray *known);

/* While it is held, no catalog's files are replaced or removed. */
GRWLockReaderLocker *rt_shelf_hold (void);
