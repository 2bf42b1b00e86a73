/* The icons of catalogs' entries, kept in catalogs/.icons/NAME. All of this blocks. */
#pragma once

#include "plugins/catalogs/catalog.h"

#include <gio/gio.h>

/* The file of an entry's icon, which is downloaded once. NULL if there is none to be had. */
char *rt_catalog_icon_fetch (const RtCatalogEntry *entry, GCancellable *cancellable);

gboolean rt_catalog_icons_remove (const char *catalog, GError **error);
