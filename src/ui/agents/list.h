/* The list side of the Agents page, with its search and its archive. */
#pragma once

#include "agents/agents.h"

#include <adwaita.h>

#define RT_TYPE_AGENT_LIST (rt_agent_list_get_type ())
G_DECLARE_FINAL_TYPE (RtAgentList, rt_agent_list, RT, AGENT_LIST, GtkBox)

/* Signal: selected (RtAgent *). The selection then stays with that agent wherever it moves. */
void rt_agent_list_bind (RtAgentList *self, RtAgents *agents);

/* Selects an agent and scrolls to it, dropping a filter that hides it. */
void rt_agent_list_reveal (RtAgentList *self, RtAgent *agent);

void rt_agent_list_search (RtAgentList *self);

/* The place above the cards. */
AdwBin *rt_agent_list_get_warning_slot (RtAgentList *self);
