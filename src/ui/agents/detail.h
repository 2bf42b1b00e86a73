/* One agent in full: its transcript, what it needs, and the composer. */
#pragma once

#include "engine/engine.h"

#include <gtk/gtk.h>

#define RT_TYPE_AGENT_DETAIL (rt_agent_detail_get_type ())
G_DECLARE_FINAL_TYPE (RtAgentDetail, rt_agent_detail, RT, AGENT_DETAIL, GtkBox)

/* It needs an agent before it is shown. */
RtAgentDetail *rt_agent_detail_new (RtEngine *engine);
/* Moves buttons from the header to its menu, to leave the title room. */
void rt_agent_detail_set_narrow (RtAgentDetail *self, gboolean narrow);

void rt_agent_detail_set_agent (RtAgentDetail *self, RtAgent *agent);

/* Focuses its oldest prompt, or else the composer. */
void rt_agent_detail_focus (RtAgentDetail *self);
