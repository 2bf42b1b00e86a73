/* One catalog's folder on the shelf, and its record there: see shelf.h. All of this blocks. */
#pragma once

#include "plugins/catalogs/catalog.h"

/* A NULL `folder` gives NULL, and sets no error. */
JsonObject *rt_shelved_load_record (const char *folder, GError **error);
gboolean rt_shelved_save_record (JsonObject *record, const char *folder, GError **error);

/* The folder that the catalog's paths start from, or NULL for one from a link. */
char *rt_shelved_find_root (JsonObject *record, const char *folder);

/* With a NULL `name`, it gets its own. */
RtCatalog *rt_shelved_read (JsonObject *record, const char *folder, const char *name,
                            GError **error);

/* Changes whenever a reading could. */
char *rt_shelved_stamp (const char *folder, const char *location);
