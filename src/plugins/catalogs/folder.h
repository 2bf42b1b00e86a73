/* A plugin that is a folder within its catalog. Its links to other parts of the catalog count as
 * their content, since plugins of one marketplace share files that way. All of this blocks. */
#pragma once

#include "plugins/sources/source.h"

typedef struct _RtCatalogFolder RtCatalogFolder;

/* Adds the names, run bits and contents of the folder `path` in `root` to `sum`. */
RtCatalogFolder *rt_catalog_folder_read (const char *root, const char *path, GChecksum *sum,
                                         GCancellable *cancellable, GError **error);
void rt_catalog_folder_free (RtCatalogFolder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtCatalogFolder, rt_catalog_folder_free)

/* A folder that holds the whole plugin: its own, or a copy within `fetch`. */
char *rt_catalog_folder_gather (RtCatalogFolder *self, RtFetch *fetch, GError **error);
