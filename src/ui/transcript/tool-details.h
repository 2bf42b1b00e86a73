/* The two faces of a tool call in the transcript. */
#pragma once

#include "transcript/entry.h"

#include <gtk/gtk.h>

/* One line: the tool, its subject and how it went. It also labels `button` for screen readers. */
void rt_tool_show_summary (GtkButton *button, RtEntry *call, gboolean unfolded, gboolean waiting);

/* What went in and what came out. */
GtkWidget *rt_tool_details_new (RtEntry *call);
