/* One thing that was said or happened in a transcript. */
#pragma once

#include "transcript/log-file.h"

typedef enum
{
  RT_ENTRY_SAID,  /* A message to the agent. */
  RT_ENTRY_REPLY, /* In Markdown. */
  RT_ENTRY_THINKING,
  RT_ENTRY_TOOL,
  RT_ENTRY_ANSWER, /* To a prompt. */
  RT_ENTRY_NOTICE,
  RT_ENTRY_ERROR,
  RT_ENTRY_RESULT, /* News of a tool call, which rt_entries_pair() folds into that call. */
} RtEntryKind;

typedef enum
{
  RT_TOOL_RUNNING,
  RT_TOOL_BACKGROUND,
  RT_TOOL_DONE,
  RT_TOOL_FAILED,
  RT_TOOL_DENIED,
  RT_TOOL_STOPPED,
} RtToolState;

#define RT_TYPE_ENTRY (rt_entry_get_type ())
G_DECLARE_FINAL_TYPE (RtEntry, rt_entry, RT, ENTRY, GObject)

/* Read its fields freely. No text in them is revealed, unless it says so.
 *
 * Signal: changed (), when a tool call gets its result. */
struct _RtEntry
{
  GObject parent_instance;
  RtEntryKind kind;
  RtSpan line;
  gint64 id;    /* An offset within its line, so ids are stable and ascend. */
  gint64 time;  /* Milliseconds since 1970, or 0. */
  char *text;   /* NULL for a tool call. */
  gboolean cut; /* Its text or input is only the start: see RT_EXCERPT_WHOLE. */
  gsize weight; /* About how many bytes it holds. */

  char *parent_id; /* For a subagent's entry, the call that started the subagent. */
  char *subagent;  /* And its task, on one revealed line. */
  char *plugin;    /* Who said it, if not the owner. */
  GStrv images;    /* Said with it: names of files in the agent's folder. */

  char *call_id; /* NULL in a result for all open calls. */
  char *tool;
  char *subject; /* What the call is about, on one revealed line. */
  JsonObject *input;
  RtToolState state;
  gboolean unsure;    /* The call may have ended further on in the log than was read. */
  gboolean from_task; /* The result ends work in the background. */
  RtEntry *result;
};

RtEntry *rt_entry_new (RtEntryKind kind);
JsonObject *rt_entry_to_json (RtEntry *self);

/* Whether it is a tool call with more news to come. */
gboolean rt_entry_is_open (RtEntry *self);

/* Whether its own text or input, or its result, is only the start. */
gboolean rt_entry_has_more (RtEntry *self);

/* Appends `entry` to `entries`; or, if it is a result, gives it to its call among them. */
void rt_entries_pair (GPtrArray *entries, RtEntry *entry);
