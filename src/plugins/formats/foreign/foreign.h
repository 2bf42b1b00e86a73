/* What the readers of other hosts' formats share: Agent Plugins, Ghast, Codex and Claude. */
#pragma once

#include "plugins/extras/programs.h"

#define RT_ROOT_MANIFEST "plugin.json"
#define RT_AGENT_PLUGINS_SCHEMAS "https://agent-plugins.org/schemas/"

/* The rule of Agent Plugins and Ghast. */
gboolean rt_foreign_check_name (const char *name, GError **error);

/* Name, version, description and details. `extension` is Ghast's, and may be NULL. */
void rt_foreign_describe (const char *folder, const char *name, JsonObject *file,
                          JsonObject *extension, RtManifest *manifest);

/* An mcp.json of Agent Plugins `version`. */
void rt_foreign_add_servers (const char *folder, const char *file, const char *version,
                             RtManifest *manifest);

gboolean rt_foreign_is_header_name (const char *name);

/* Ghast's mcpServerExtensions, for the servers that have been read. A faulty one costs its server.
 */
void rt_foreign_add_credentials (JsonObject *extensions, RtManifest *manifest);

/* Claude's userConfig, before the parts that use it are read; and its variables, after the hooks.
 */
void rt_foreign_add_settings (JsonObject *config, RtManifest *manifest);
void rt_foreign_give_settings_to_hooks (RtManifest *manifest);
