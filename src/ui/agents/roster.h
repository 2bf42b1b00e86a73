/* The agents that the list shows, in the engine's order: a GListModel of RtAgent. A change to an
 * agent moves that one alone. */
#pragma once

#include "agents/agents.h"

#define RT_TYPE_ROSTER (rt_roster_get_type ())
G_DECLARE_FINAL_TYPE (RtRoster, rt_roster, RT, ROSTER, GObject)

/* Signal: regrouped (), after any change to its items or to their groups. */
RtRoster *rt_roster_new (RtAgents *agents);

/* Each word of `search` must stand somewhere on a card. */
void rt_roster_filter (RtRoster *self, gboolean archived, const char *search);

/* G_MAXUINT if it is not listed. */
guint rt_roster_find (RtRoster *self, RtAgent *agent);

/* The size of its group if `agent` is the first of that, else 0. */
guint rt_roster_count_led_by (RtRoster *self, RtAgent *agent);
