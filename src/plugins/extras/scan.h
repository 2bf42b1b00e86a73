/* Turns what is in Claude Code's own plugin format into a manifest's extras. Only what cannot
 * answer for the owner gets in; the rest is listed among the manifest's problems. */
#pragma once

#include "plugins/model/manifest.h"

/* All of the folder `root`, which lies within the plugin's `folder`. */
gboolean rt_extras_scan (const char *folder, const char *root, RtManifest *manifest,
                         GError **error);

/* `events` maps event names to lists of {"matcher", "hooks"}; `servers` maps names to servers.
 * `file` is named in problems. */
void rt_extras_add_hooks (RtManifest *manifest, JsonObject *events, const char *file);
void rt_extras_add_servers (RtManifest *manifest, JsonObject *servers, const char *file);

/* The Allow line for what a hook or server runs. NULL for other extras. */
char *rt_extra_describe (const RtExtra *extra);
