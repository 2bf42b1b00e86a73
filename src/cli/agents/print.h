/* Agents, from their JSON, for a person to read. */
#pragma once

#include "base/json.h"

void rt_print_agents (JsonNode *agents);
void rt_print_agent (JsonNode *agent);

/* Its status line and each open prompt in full, with the command that answers it. */
void rt_print_agent_state (JsonNode *agent);
