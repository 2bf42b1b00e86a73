/* The extras that run something: hooks and MCP servers. `file` is named in problems. */
#pragma once

#include "plugins/extras/scan.h"

#define RT_SETTING_PREFIX "user_config."

/* `events` maps event names to lists of {"matcher", "hooks"}; `servers` maps names to servers. */
void rt_extras_add_hooks (RtManifest *manifest, JsonObject *events, const char *file,
                          const RtExtrasRules *rules);
void rt_extras_add_servers (RtManifest *manifest, JsonObject *servers, const char *file,
                            const RtExtrasRules *rules);

/* Adds a problem if the `text` of the extra `name` uses settings too often. */
gboolean rt_extras_check_setting_uses (RtManifest *manifest, const char *name, const char *text);

/* A new hook or server, which takes `json`. NULL, with a problem, if there is no room for it. */
RtExtra *rt_extras_add_program (RtManifest *manifest, RtExtraKind kind, const char *name,
                                JsonObject *json, const char *file);

/* A new array of the manifest's settings that the strings in `node` use. `node` may be NULL. */
GPtrArray *rt_extras_list_settings (const RtManifest *manifest, JsonNode *node);
gboolean rt_extras_use_secret (const RtManifest *manifest, JsonNode *node);

/* Has the variable or header `name` handed over at launch. `value` uses ${user_config.KEY}. */
void rt_extra_add_secret (RtExtra *extra, const char *name, const char *value);

/* Sets a server's `needs` to the required settings that it uses, except those in `optional`. */
void rt_extra_find_needs (RtExtra *server, const RtManifest *manifest, const char *const *optional);
