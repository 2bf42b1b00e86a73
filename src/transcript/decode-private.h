#pragma once

#include "transcript/decode.h"

typedef struct
{
  RtLogFile *log;
  const char *cwd;
  RtSpan span;
  JsonObject *json;
  gboolean cut;
  GPtrArray *entries;
  guint count; /* Of those from this line. */
} RtLine;

/* Appends an entry of `line`, and lends it. It takes `text`, which may be NULL. */
RtEntry *rt_line_add (RtLine *line, RtEntryKind kind, char *text);

/* The conversation: what the model wrote, and what its tools gave back. */
void rt_decode_assistant (RtLine *line);
void rt_decode_user (RtLine *line);
void rt_decode_task_end (RtLine *line);
