/* Keeps text that is too long to lay out from entering a buffer. Its two ends go in, and between
 * them a mark such as “[Long text 1: 5.0 MB]” stands for the rest. */
#pragma once

#include <gtk/gtk.h>

void rt_long_text_guard (GtkTextBuffer *buffer);

/* The buffer's text, with what each mark stands for in its place. */
char *rt_long_text_dup_whole (GtkTextBuffer *buffer);

/* Whether any text has been kept out since the last rt_long_text_reset(). */
gboolean rt_long_text_is_held (GtkTextBuffer *buffer);

/* Replaces the buffer's text, and forgets the marks. */
void rt_long_text_reset (GtkTextBuffer *buffer, const char *text);

/* Pastes, without the spare buffer that GTK would first fill with all of the text. */
void rt_long_text_paste (GtkTextView *view, const char *text);
