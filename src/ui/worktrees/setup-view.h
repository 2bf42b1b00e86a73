/* What making an agent's worktree ready has printed. It shows until the agent's conversation has
 * begun, so while the set-up runs and after it has failed. Retry is the action "agent.resume". */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_SETUP_VIEW (rt_setup_view_get_type ())
G_DECLARE_FINAL_TYPE (RtSetupView, rt_setup_view, RT, SETUP_VIEW, GtkBox)

void rt_setup_view_set_agent (RtSetupView *self, RtEngine *engine, RtAgent *agent);
