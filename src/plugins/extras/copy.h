/* The generated copy of a plugin's extras, which is what agents load:
 *
 *   view/   For --plugin-dir. It is written from the manifest's extras, and holds nothing else.
 *   files/  The extras' folder as it was, for ${CLAUDE_PLUGIN_ROOT}. Claude Code loads none of it.
 */
#pragma once

#include "plugins/model/manifest.h"

#include <gio/gio.h>

#define RT_EXTRAS_VIEW "view"

/* Makes the copy at `target`, unless a whole one is there. Blocks. */
gboolean rt_extras_generate (const RtManifest *manifest, const char *folder, const char *target,
                             GCancellable *cancellable, GError **error);
