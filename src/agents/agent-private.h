#pragma once

#include "agents/agents.h"
#include "process/kept.h"

#define RT_LOG_FILE "stream.jsonl"
#define RT_KEEPER_SOCKET "keeper.socket"

/* What the agents of one engine share. */
typedef struct
{
  RtAgents *agents;
  RtSettings *settings;
  RtBus *bus;
  RtProjects *projects;
  GArray *steps; /* RtLaunchStepEntry. */
} RtAgentHost;

typedef struct
{
  RtLaunchStep func;
  gpointer user_data;
} RtLaunchStepEntry;

/* What we have told, or heard from, the current keeper. */
typedef struct
{
  RtKept *kept;
  GHashTable *sent;        /* Ids of the messages and answers handed over. */
  GStrv strays;            /* NULL until the keeper has said. */
  char *rules;             /* The Always rules that the process has, joined. */
  GCancellable *composing; /* The next message, on a worker thread. */
  guint linger;
  gint64 idle_asked_at; /* The session's event count then, which any new work raises. */
  gboolean end_sent;
} RtAgentProcess;

struct _RtAgent
{
  GObject parent_instance;
  RtAgentHost *host; /* NULL once the engine has shut down. */
  JsonObject *record;
  RtSession *session;
  GListStore *prompts;
  JsonArray *asks;

  gint64 offset;   /* How much of the log the session has taken in. */
  gint64 recorded; /* Where our last record ends. Nothing is decided on less. */
  gint64 said;     /* Where our last record that asks for work ends. */
  guint storing;   /* Messages on their way to the log. */
  guint overtaken; /* Of those, how many a Stop has come after. */
  GCancellable *reading;
  gboolean read_again;
  gboolean current; /* Its log has been read to the end at least once. */

  gboolean marked_live;
  gboolean had_keeper;
  GCancellable *launching;
  GPtrArray *first_scan; /* Its folder's trust items, as read to start it. */
  gint64 first_scan_time;
  char *progress;
  RtAgentProcess process;
};

/* agent.c */
RtAgent *rt_agent_new (JsonObject *record);
void rt_agent_emit_changed (RtAgent *self);
void rt_agent_emit_logged (RtAgent *self);

/* agent-store.c. The first two are safe on any thread. */
RtAgent *rt_agent_load (const char *id);
gboolean rt_agent_is_behind (RtAgent *self);
void rt_agent_save (RtAgent *self);
gboolean rt_agent_mark_live (RtAgent *self, GError **error);
void rt_agent_retire (RtAgent *self);
gboolean rt_agent_record (RtAgent *self, const char *subtype, JsonObject *fields, GError **error);
gboolean rt_agent_append (RtAgent *self, GBytes *line, GError **error);

/* A new agent has only an id and a folder, which no engine lists until its log has begun. */
RtAgent *rt_agent_reserve (JsonObject *identity, GError **error);
gboolean rt_agent_begin_log (RtAgent *self, const char *conversation, GBytes *said, GError **error);
void rt_agent_abandon (RtAgent *self);

/* agent-follow.c */
void rt_agent_catch_up (RtAgent *self);

/* Records what has happened, whether or not the log can take it. */
void rt_agent_record_fact (RtAgent *self, const char *subtype, JsonObject *fields);

/* agent-process.c */
void rt_agent_wake (RtAgent *self);
void rt_agent_adopt (RtAgent *self, RtKept *kept);
void rt_agent_reconcile (RtAgent *self);
void rt_agent_end_process (RtAgent *self);
void rt_agent_send_rules (RtAgent *self);
gboolean rt_agent_was_sent (RtAgent *self, const char *id);

/* Takes `message`. */
void rt_agent_send (RtAgent *self, const char *id, const char *record, char *message);
void rt_agent_let_go (RtAgent *self);

/* agent-launch.c */
void rt_agent_launch (RtAgent *self);
void rt_agent_cancel_launch (RtAgent *self);
