/* All agents, archived ones too: a GListModel of RtAgent, in no particular order. */
#pragma once

#include "agents/agent.h"
#include "agents/task.h"
#include "claude/launch.h"
#include "events/bus.h"
#include "projects/projects.h"
#include "settings/settings.h"

#define RT_TYPE_AGENTS (rt_agents_get_type ())
G_DECLARE_FINAL_TYPE (RtAgents, rt_agents, RT, AGENTS, GObject)

/* Something that happens before each launch, a resume included. It may edit `launch`, and returns
 * TRUE or an error on `done`, now or later with a reference of its own. An error fails the agent
 * with that message. The task's cancellable fires on Stop. `launch` lives until it returns. */
typedef void (*RtLaunchStep) (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data);

/* Signals: agent-changed (RtAgent *); owner-allowed (RtPrompt *); loaded (), once
 * rt_agents_is_loaded(). */
RtAgents *rt_agents_new (RtSettings *settings, RtBus *bus, RtProjects *projects, GError **error);

/* Steps run in the order in which they were added. */
void rt_agents_add_launch_step (RtAgents *self, RtLaunchStep step, gpointer user_data);

/* Takes up the agents that were live, at once, and lists the finished ones in the background. */
void rt_agents_load (RtAgents *self);

/* Whether all are listed, and each has caught up with its log. */
gboolean rt_agents_is_loaded (RtAgents *self);

/* Lets go of all agents, which work on. */
void rt_agents_shutdown (RtAgents *self);

/* Completes once the agent is stored, before it is launched. RT_ERROR_UNTRUSTED means that the
 * owner has yet to see the folder's settings: see rt_place_inspect_async(). */
void rt_agents_start_async (RtAgents *self, const RtTask *task, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
RtAgent *rt_agents_start_finish (RtAgents *self, GAsyncResult *result, GError **error);

/* By its whole id, also before all are loaded. A NULL `id` gives NULL. */
RtAgent *rt_agents_lookup (RtAgents *self, const char *id);

/* By a unique prefix of its id. */
RtAgent *rt_agents_find (RtAgents *self, const char *prefix, GError **error);

/* The agent whose current launch was given `token`, or NULL. */
RtAgent *rt_agents_lookup_token (RtAgents *self, const char *token);

/* A new array of the agents that are archived or not: by group, then the newest change first. */
GPtrArray *rt_agents_list (RtAgents *self, gboolean archived);
int rt_agents_compare (RtAgent *a, RtAgent *b);

/* These two leave out the archived ones. */
GPtrArray *rt_agents_list_group (RtAgents *self, RtAgentGroup group);
guint rt_agents_count (RtAgents *self, RtAgentGroup group);
gboolean rt_agents_any_live (RtAgents *self);
