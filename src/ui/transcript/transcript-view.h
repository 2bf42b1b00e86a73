/* An agent's live transcript, with its to-do list below. It scrolls by itself, and centres its
 * rows in a column RT_TRANSCRIPT_WIDTH wide, of which 12 pixels on each side are margin. */
#pragma once

#include "agents/agent.h"

#include <gtk/gtk.h>

#define RT_TRANSCRIPT_WIDTH 800

#define RT_TYPE_TRANSCRIPT_VIEW (rt_transcript_view_get_type ())
G_DECLARE_FINAL_TYPE (RtTranscriptView, rt_transcript_view, RT, TRANSCRIPT_VIEW, GtkBox)

/* `agent` may be NULL. */
void rt_transcript_view_set_agent (RtTranscriptView *self, RtAgent *agent);

/* Returns to the newest entry, as after sending a message. */
void rt_transcript_view_scroll_to_end (RtTranscriptView *self);
