/* Lets agents start a few at a time. Claude Code keeps a core busy while it starts, so a crowd that
 * starts together is ready no sooner than the last in a queue, and starves the desktop meanwhile.
 */
#pragma once

#include "agents/agents.h"

/* Adds the launch step in which an agent waits for its turn. */
void rt_pace_launches (RtAgents *agents);
