/* A window onto an agent's transcript: a GListModel of RtEntry, oldest first. It opens at the
 * end and follows the log. It holds a bounded number of entries and bytes, so what is loaded at
 * one end is let go at the other. */
#pragma once

#include "transcript/excerpt.h"

#define RT_TRANSCRIPT_MAX_ENTRIES 1000
#define RT_TRANSCRIPT_MAX_BYTES (6 << 20)

#define RT_TYPE_TRANSCRIPT (rt_transcript_get_type ())
G_DECLARE_FINAL_TYPE (RtTranscript, rt_transcript, RT, TRANSCRIPT, GObject)

/* Signal: todos-changed (). */
RtTranscript *rt_transcript_new (RtAgent *agent);

/* Each loads a page, if there is more that way. */
void rt_transcript_load_older (RtTranscript *self);
void rt_transcript_load_newer (RtTranscript *self);

/* Whether it has stopped short of the end of the log. */
gboolean rt_transcript_has_newer (RtTranscript *self);

/* While it is held, because someone reads further up, new entries push out no old ones: once it is
 * full it falls behind instead. Letting go returns to the end of the log. */
void rt_transcript_set_held (RtTranscript *self, gboolean held);

/* As in todos.h. NULL until the log has been searched. */
JsonArray *rt_transcript_get_todos (RtTranscript *self);
