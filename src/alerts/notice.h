/* One thing to tell the owner, in words. Immutable and reference-counted; all text is plain. */
#pragma once

#include "agents/agent.h"

/* The longest command or question that a notice counts on being shown whole. */
#define RT_NOTICE_MAX_CHARS 120

typedef enum
{
  RT_NOTICE_QUESTION,
  RT_NOTICE_PERMISSION, /* Also a plan to review. */
  RT_NOTICE_PLUGIN_ASK,
  RT_NOTICE_FINISHED,
  RT_NOTICE_FAILED,
  RT_NOTICE_PLUGIN_ALERT, /* From a plugin, or about one that was turned off. */
  RT_NOTICE_BURST,        /* Stands for several of the others. */
} RtNoticeKind;

/* An operation to run as the owner. */
typedef struct
{
  const char *label;
  const char *operation;
  JsonObject *args;
} RtNoticeAnswer;

typedef struct
{
  RtNoticeKind kind;
  char *id;       /* The same for the same prompt, ask or event, across restarts too. */
  gboolean waits; /* Something is held up until the owner answers. */

  char *title;  /* Names the agent or the plugin. */
  char *reason; /* Holds no code or command, so it may leave the PC. */
  char *detail; /* Stands in for `reason` on the PC. */

  /* It opens its agent, else its plugin, else the list of agents. Each may be NULL. */
  char *agent_id;
  char *plugin;
  char *project_id;

  /* Each has a NULL label if it is not offered. Offer `yes` only beside all of `detail`. */
  RtNoticeAnswer yes;
  RtNoticeAnswer no;

  GPtrArray *members; /* The RtNotices that a burst stands for; else NULL. */
} RtNotice;

RtNotice *rt_notice_new_for_prompt (RtAgent *agent, RtPrompt *prompt);
RtNotice *rt_notice_new_for_ask (RtAgent *agent, JsonObject *ask);

/* For an agent that is done. */
RtNotice *rt_notice_new_for_end (RtAgent *agent);

/* For an "alert" event. `agent` may be NULL. */
RtNotice *rt_notice_new_for_alert (JsonObject *event, RtAgent *agent);

/* `members` are RtNotices, at least one. */
RtNotice *rt_notice_new_for_burst (GPtrArray *members);

/* The command, path or address that is all there is to a prompt, if it reads the same on any
 * screen: one short line, with no invisible characters and no runs of spaces. Else NULL. */
const char *rt_notice_find_whole_subject (RtPrompt *prompt);

RtNotice *rt_notice_ref (RtNotice *self);
void rt_notice_unref (RtNotice *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtNotice, rt_notice_unref)
