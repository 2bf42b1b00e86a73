/* The generated copy of a plugin's extras, which is what agents load:
 *
 *   files/  The extras' folder as it was, for ${PLUGIN_ROOT}. Claude Code loads none of it.
 *   view…/  For --plugin-dir, one for each set of the owner's choices. It is written from the
 *           manifest's extras, and holds nothing else.
 */
#pragma once

#include "plugins/model/manifest.h"

#include <gio/gio.h>

/* `choices` is {"skillsOff": {NAME: true}, "serversOff": {NAME: true}, "settings": {KEY: text},
 * "credentials": {"setAt"}}, of which each may be missing. It holds no secret. */
char *rt_extras_name_view (JsonObject *choices);

/* Makes what is not yet whole of the copy at `target`. `data` is the memory folder. Blocks. */
gboolean rt_extras_generate (const RtManifest *manifest, const char *folder, const char *data,
                             JsonObject *choices, const char *target, GCancellable *cancellable,
                             GError **error);
