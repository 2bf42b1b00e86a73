/* One row of the list: an agent's card, under its group's heading if it is the first. */
#pragma once

#include "ui/agents/roster.h"

#include <gtk/gtk.h>

#define RT_TYPE_AGENT_CARD (rt_agent_card_get_type ())
G_DECLARE_FINAL_TYPE (RtAgentCard, rt_agent_card, RT, AGENT_CARD, GtkBox)

/* Makes the rows of a list of `roster`'s agents. */
GtkListItemFactory *rt_agent_card_factory_new (RtRoster *roster);
