/* A transcript, from its JSON, for a person to read. */
#pragma once

#include "base/json.h"

/* A tool call takes one line, unless `unfolded`. */
void rt_print_entry (const char *agent_id, JsonObject *entry, gboolean unfolded);

void rt_print_todos (JsonNode *todos);
