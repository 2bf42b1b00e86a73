/* Decides what the owner is told, and when. Desktop notifications and phone alerts only carry out
 * its signals, so both follow the same rules. */
#pragma once

#include "agents/agents.h"
#include "alerts/notice.h"

#define RT_TYPE_NOTICES (rt_notices_get_type ())
G_DECLARE_FINAL_TYPE (RtNotices, rt_notices, RT, NOTICES, GObject)

/* Signals, each with an RtNotice:
 *   posted     Tell the owner. It replaces an earlier one with the same id. A new engine posts
 *              again what still waits.
 *   revised    A burst has lost a member. Reword it if it still shows, without a sound.
 *   withdrawn  It was answered or seen, or no longer holds. */
RtNotices *rt_notices_new (RtSettings *settings, RtBus *bus, RtProjects *projects,
                           RtAgents *agents);

/* The agent that the owner is looking at, or NULL. Its notices count as seen. */
void rt_notices_set_watched (RtNotices *self, const char *agent_id);

/* A new array of the posted notices that wait for an answer. */
GPtrArray *rt_notices_list_waiting (RtNotices *self);

/* A project's switch. `project` may be NULL, which counts as on. */
gboolean rt_notices_are_on_for (RtProject *project);
gboolean rt_notices_switch_for (RtProjects *projects, RtProject *project, gboolean on,
                                GError **error);
