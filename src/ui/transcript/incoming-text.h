/* Text that is pasted or dropped on a draft. The program that has it may be slow, and GTK would put
 * it into whichever draft the view shows when it comes. */
#pragma once

#include "transcript/draft.h"

#include <gtk/gtk.h>

/* Takes over middle clicks and drops. */
void rt_incoming_text_accept (GtkTextView *view);

/* The draft that `view` shows from now on, or NULL. */
void rt_incoming_text_set_draft (GtkTextView *view, RtDraft *draft);

void rt_incoming_text_paste (GtkTextView *view);
