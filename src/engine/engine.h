/* The engine: all of ratchet's state and rules, with no interface. It must own the home first:
 * see api/claim.h. */
#pragma once

#include "agents/agents.h"
#include "alerts/notices.h"
#include "allowance/allowance.h"
#include "away/away.h"
#include "engine/doctor.h"
#include "git/worktrees.h"
#include "plugins/plugins.h"

#define RT_TYPE_ENGINE (rt_engine_get_type ())
G_DECLARE_FINAL_TYPE (RtEngine, rt_engine, RT, ENGINE, GObject)

/* Signals, for the program that hosts it:
 *   quit ()     The owner asked it to end.
 *   present ()  The owner asked for the window. */
RtEngine *rt_engine_new (GError **error);

/* Says goodbye to plugins, lets go of the agents and writes what is pending. It may run the main
 * loop for a moment. */
void rt_engine_shutdown (RtEngine *self);

RtSettings *rt_engine_get_settings (RtEngine *self);
RtBus *rt_engine_get_bus (RtEngine *self);
RtProjects *rt_engine_get_projects (RtEngine *self);
RtAgents *rt_engine_get_agents (RtEngine *self);
RtAway *rt_engine_get_away (RtEngine *self);
RtWorktrees *rt_engine_get_worktrees (RtEngine *self);
RtPlugins *rt_engine_get_plugins (RtEngine *self);
RtAsks *rt_engine_get_asks (RtEngine *self);
RtAllowance *rt_engine_get_allowance (RtEngine *self);
RtNotices *rt_engine_get_notices (RtEngine *self);

/* Whether it has a reason to run with no client. */
gboolean rt_engine_is_needed (RtEngine *self);
