/* Plugins' yes or no questions to the owner, and the answers, kept in plugin-asks.json.
 *
 * An ask is {"id", "plugin", "agentId", "question"}, with "answer" once it has one, and with the
 * "data" that its asker gave it. While it is open, its agent's card is under Needs you. */
#pragma once

#include "agents/agents.h"

#define RT_ASK_MAX_CHARS 2000
#define RT_ASKS_MAX_OPEN 50 /* For each plugin. */

#define RT_TYPE_ASKS (rt_asks_get_type ())
G_DECLARE_FINAL_TYPE (RtAsks, rt_asks, RT, ASKS, GObject)

typedef void (*RtAnswerFunc) (JsonObject *ask, gpointer user_data);

/* Signal: changed (), when one is asked, answered or dropped. The bus's listeners also hear
 * "ask.opened" and "ask.answered", with "ask". */
RtAsks *rt_asks_new (RtBus *bus, RtAgents *agents, GError **error);

/* Gives the id. `agent` and `data` may be NULL, and `data` is not taken. Asking what is still open
 * gives the same id again. It is saved in the background: see rt_asks_flush_async(). */
const char *rt_asks_add (RtAsks *self, const char *plugin, RtAgent *agent, const char *question,
                         JsonObject *data, GError **error);

/* Finish it with rt_store_flush_finish(). */
void rt_asks_flush_async (RtAsks *self, GAsyncReadyCallback callback, gpointer user_data);

/* A new array of the open asks of `plugin`, or with NULL of all, oldest first, without "data". */
JsonArray *rt_asks_list (RtAsks *self, const char *plugin);

/* An open or recently answered ask, by a unique prefix of its id. To wait for its answer, look
 * again on each "changed". */
JsonObject *rt_asks_find (RtAsks *self, const char *prefix, GError **error);

/* For the owner alone. Once this returns TRUE the answer is saved. A second one is an error. */
gboolean rt_asks_answer (RtAsks *self, const char *prefix, gboolean approve, GError **error);

static inline gboolean
rt_ask_is_approved (JsonObject *ask)
{
  return rt_json_string_is (ask, "answer", "approve");
}

/* Calls `func` for each answer that `plugin` has yet to settle, also from before a restart, and
 * then for each new one, ahead of "changed". A NULL `func` ends that. To act at most once, settle
 * first; to act at least once, settle afterwards. */
void rt_asks_listen (RtAsks *self, const char *plugin, RtAnswerFunc func, gpointer user_data);
void rt_asks_settle (RtAsks *self, const char *id);

/* Takes back one of the plugin's questions, if it is still open; and forgets all that it asked. */
void rt_asks_withdraw (RtAsks *self, const char *plugin, const char *id);
void rt_asks_drop (RtAsks *self, const char *plugin);
