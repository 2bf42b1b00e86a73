/* A plugin's icon. `slot` shows its initials until a worker thread has read that. */
#pragma once

#include "plugins/catalogs/catalog.h"
#include "plugins/plugin.h"

#include <adwaita.h>

void rt_icon_show_entry (AdwBin *slot, RtCatalogEntry *entry);

/* Hides `slot` if the plugin has none. */
void rt_icon_show_plugin (AdwBin *slot, RtPlugin *plugin);
