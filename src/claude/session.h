/* All that an agent's log says about it now: a fold over its lines, with no input or output.
 * Replaying the log after a crash therefore gives the same state and the same events. */
#pragma once

#include "claude/prompt.h"

typedef enum
{
  RT_STATUS_WORKING,
  RT_STATUS_WAITING,
  RT_STATUS_DONE,
} RtStatus;

/* The values of RtOutcome and RtTrouble are stored: add new ones at the end. */
typedef enum
{
  RT_OUTCOME_NONE,
  RT_OUTCOME_OK,
  RT_OUTCOME_FAILED,
  RT_OUTCOME_STOPPED,
  RT_OUTCOME_INTERRUPTED,
} RtOutcome;

/* A failure that has a way out of its own, beyond Resume. */
typedef enum
{
  RT_TROUBLE_NONE,
  RT_TROUBLE_SIGN_IN,
  RT_TROUBLE_CONVERSATION_LOST,
  RT_TROUBLE_UNTRUSTED,
} RtTrouble;

/* Read its fields freely. A JsonObject or JsonArray among them is NULL while it is empty. */
typedef struct
{
  char *conversation_id; /* Claude Code's session id. */
  char *model;
  char *mode;
  char *key_source; /* Where an API key came from, if one pays for the agent. */
  char *activity;   /* What it is doing; once done, the start of its last reply. */
  char *error;
  gint64 outcome;
  gint64 trouble;
  gint64 context_used;
  gint64 context_window;
  double cost;            /* Of the current conversation, in US dollars. */
  double earlier_cost;    /* Of those before it. */
  JsonObject *plan_limit; /* The last rate_limit_info. */

  JsonObject *unheard; /* `said` records that Claude Code has yet to take up, by uuid. */
  gboolean halted;     /* The process went without our asking. None starts until the owner acts. */
  JsonObject *launch_notes;
  JsonObject *changes;  /* Plugins that changed this launch, with their options, until it works. */
  JsonObject *rejected; /* Plugins that Claude Code would not start with, and why. */

  gboolean launched; /* The fields of this group are about the current process. */
  gboolean initialized;
  gboolean running;
  gboolean ending;
  gboolean stopping;
  gboolean idle_checked; /* It has been asked for `wakeups` since it last worked. */
  JsonArray *tasks;      /* Background commands and subagents. */
  JsonArray *wakeups;
  JsonArray *servers;      /* [{name, status}] of its MCP servers. */
  JsonObject *unsupported; /* Ids of requests that we can only refuse. */
  GPtrArray *prompts;      /* RtPrompt, oldest first. */

  gboolean announced; /* agent.started has been sent. */
  gint64 event_count;
} RtSession;

/* `prompt` is set for agent.question and agent.permission. */
typedef void (*RtSessionEventFunc) (const char *name, RtPrompt *prompt, gpointer user_data);

/* `saved` is from rt_session_save(), or NULL for the start of a log. */
RtSession *rt_session_new (JsonObject *saved);
JsonObject *rt_session_save (const RtSession *self);
void rt_session_free (RtSession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtSession, rt_session_free)

/* Takes in one line of the log, of any shape. */
void rt_session_apply (RtSession *self, JsonObject *line, RtSessionEventFunc func,
                       gpointer user_data);

RtStatus rt_session_get_status (const RtSession *self);

/* Whether there is a message that needs a process. */
gboolean rt_session_has_work (const RtSession *self);
