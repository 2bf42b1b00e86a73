#pragma once

#include "base/json.h"

/* An array of plugins, one a row. */
void rt_print_plugins (JsonNode *plugins);

/* One plugin: all of it, its name and status, or its skills. */
void rt_print_plugin (JsonNode *plugin);
void rt_print_plugin_status (JsonNode *plugin);
void rt_print_skills (JsonNode *plugin);

/* Name, version, origin and Allow lines, of a plugin or a review. */
void rt_print_review (JsonObject *review);
