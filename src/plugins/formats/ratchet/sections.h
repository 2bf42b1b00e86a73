/* The sections of ratchet-plugin.json, in the order in which they are read. A section's node is
 * never NULL. */
#pragma once

#include "plugins/model/manifest.h"

/* Translates a description or label of a shipped plugin. scripts/translations collects those. */
#define RT_SHIPPED_TEXT(text) g_dpgettext2 (NULL, "shipped plugin", text)

gboolean rt_ratchet_read_settings (JsonNode *node, RtManifest *manifest, GError **error);
gboolean rt_ratchet_read_launch (JsonNode *node, RtManifest *manifest, GError **error);
gboolean rt_ratchet_read_helper (JsonNode *node, RtManifest *manifest, GError **error);
gboolean rt_ratchet_read_reactions (JsonNode *node, RtManifest *manifest, GError **error);

/* Refuses what is used without being asked for, and lists the consent. `asked` may be NULL. */
gboolean rt_ratchet_read_permissions (JsonArray *asked, RtManifest *manifest, GError **error);
