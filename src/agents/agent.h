/* One agent: a conversation with Claude Code in one folder, with or without a process. */
#pragma once

#include "agents/message.h"
#include "claude/session.h"
#include "projects/project.h"

typedef enum
{
  RT_GROUP_NEEDS_YOU,
  RT_GROUP_WORKING,
  RT_GROUP_DONE,
} RtAgentGroup;

#define RT_TYPE_AGENT (rt_agent_get_type ())
G_DECLARE_FINAL_TYPE (RtAgent, rt_agent, RT, AGENT, GObject)

/* Signals:
 *   changed ()  Any getter below may give something new.
 *   logged ()   Its log has more lines. */

const char *rt_agent_get_id (RtAgent *self);

/* Its label, else a name from its first prompt. One revealed line. */
const char *rt_agent_get_title (RtAgent *self);

/* The plugin that started it, or NULL. */
const char *rt_agent_get_plugin (RtAgent *self);
const char *rt_agent_get_cwd (RtAgent *self);
const char *rt_agent_get_branch (RtAgent *self);
const char *rt_agent_get_project_id (RtAgent *self);
const char *rt_agent_get_project_path (RtAgent *self);
const char *rt_agent_get_project_name (RtAgent *self);

/* NULL once the project has been removed. */
RtProject *rt_agent_get_project (RtAgent *self);

/* A file in its folder under the ratchet home, or with NULL that folder. */
char *rt_agent_dup_path (RtAgent *self, const char *file);
char *rt_agent_dup_log_path (RtAgent *self);

/* Milliseconds since 1970: when it was started, and when its status last changed. */
gint64 rt_agent_get_created (RtAgent *self);
gint64 rt_agent_get_updated (RtAgent *self);

RtStatus rt_agent_get_status (RtAgent *self);
RtAgentGroup rt_agent_get_group (RtAgent *self);

/* These three are NONE or NULL until it is done. */
RtOutcome rt_agent_get_outcome (RtAgent *self);
RtTrouble rt_agent_get_trouble (RtAgent *self);
const char *rt_agent_get_error (RtAgent *self);

/* What it is doing, waiting for or ended with: one line for its card. */
char *rt_agent_dup_status_line (RtAgent *self);

/* What keeps a done agent's process alive, such as a dev server. Stop ends these. */
GStrv rt_agent_dup_background (RtAgent *self);

double rt_agent_get_cost (RtAgent *self);

/* For the model, context use, key source and the like. */
const RtSession *rt_agent_get_session (RtAgent *self);

/* The RtPrompts that wait for an answer, oldest first. */
GListModel *rt_agent_get_prompts (RtAgent *self);

/* [{"plugin", "text"}] */
JsonArray *rt_agent_dup_notes (RtAgent *self);

gboolean rt_agent_is_archived (RtAgent *self);

/* Whether it has a process, or is about to. */
gboolean rt_agent_is_live (RtAgent *self);

/* Whether it is waiting or done, and has taken in all that it was sent. */
gboolean rt_agent_is_settled (RtAgent *self);

/* Whether its process has been told to end and has yet to, or the log has yet to show it. */
gboolean rt_agent_is_stopping (RtAgent *self);

/* The process id of its keeper, or 0. */
int rt_agent_get_keeper_pid (RtAgent *self);

/* "waiting", "working", "done", "failed" or "stopped": what gives it its colour and its icon. */
const char *rt_agent_get_state (RtAgent *self);

/* US dollars, as every interface writes them. */
char *rt_cost_format (double cost);

/* The command line's form of it; and the short one that events carry. */
JsonObject *rt_agent_to_json (RtAgent *self);
JsonObject *rt_agent_to_brief_json (RtAgent *self);

/* Follows up, resuming if need be. Once this returns TRUE the message is stored. */
gboolean rt_agent_say (RtAgent *self, const RtMessage *message, GError **error);

/* The same for a message that may be large, which a worker thread stores. */
void rt_agent_say_async (RtAgent *self, const RtMessage *message, GAsyncReadyCallback callback,
                         gpointer user_data);
gboolean rt_agent_say_finish (RtAgent *self, GAsyncResult *result, GError **error);

/* Tries a failed, stopped or interrupted agent again; with `fresh`, in a new conversation. */
gboolean rt_agent_resume (RtAgent *self, gboolean fresh, GError **error);

/* `prompt_id` may be a unique prefix. With NULL, it answers the oldest prompt that `answer` fits:
 * a question if it has choices, else a permission or plan. A second answer is an error. */
gboolean rt_agent_answer (RtAgent *self, const char *prompt_id, const RtAnswer *answer,
                          GError **error);

/* Ends its work and its whole process tree, within about five seconds. */
void rt_agent_stop (RtAgent *self);

/* Archiving stops it first. */
void rt_agent_set_archived (RtAgent *self, gboolean archived);

/* The setters below save in the background. This completes once they are on disk. */
void rt_agent_flush_async (RtAgent *self, GAsyncReadyCallback callback, gpointer user_data);

/* The same, but waits out a full disk. */
void rt_agent_await_save_async (RtAgent *self, GAsyncReadyCallback callback, gpointer user_data);

/* A plugin has one note on a card. NULL removes it. */
void rt_agent_set_note (RtAgent *self, const char *plugin, const char *text);

/* A value that another domain keeps with the agent. The setter takes `value`; NULL removes it. */
JsonNode *rt_agent_get_value (RtAgent *self, const char *key);
void rt_agent_set_value (RtAgent *self, const char *key, JsonNode *value);

/* Plugins' open questions, each with a "question". They are their owner's to store. */
JsonArray *rt_agent_get_asks (RtAgent *self);
void rt_agent_set_asks (RtAgent *self, JsonArray *asks);

/* For a launch step: the status line until the step is over, such as "Fetching main…". */
void rt_agent_set_progress (RtAgent *self, const char *text);
