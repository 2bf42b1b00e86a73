/* The slash commands and models that Claude Code last offered in a project, for completion. */
#pragma once

#include "base/json.h"

/* Takes note of a line of an agent's log, if it lists any. */
void rt_offers_notice (const char *project_id, JsonObject *line);

/* {"commands": [{name, description, argumentHint}], "models": [{value, displayName, description}]}.
 * Either is missing until an agent has run in the project. */
JsonObject *rt_offers_get (const char *project_id);
