#pragma once

#include "base/json.h"

/* An array of plugins, one a row. */
void rt_print_plugins (JsonNode *plugins);

/* One plugin: all of it, or its name and status. */
void rt_print_skills (JsonNode *result);
void rt_print_plugin (JsonNode *plugin);
void rt_print_plugin_status (JsonNode *plugin);

/* A heading and its lines, unless there are none. */
void rt_print_section (const char *heading, JsonArray *lines);

/* Name, version, origin and Allow lines, of a plugin or a review. */
void rt_print_review (JsonObject *review);
