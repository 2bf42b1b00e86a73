/* The text inside an RtCodeView: wrapped, revealed, and for a diff tinted, with a gutter. Outside a
 * scrolled window it asks for exactly the height of its text. */
#pragma once

#include "transcript/text-diff.h"

#include <gtksourceview/gtksource.h>

#define RT_TYPE_CODE_TEXT (rt_code_text_get_type ())
G_DECLARE_FINAL_TYPE (RtCodeText, rt_code_text, RT, CODE_TEXT, GtkSourceView)

RtCodeText *rt_code_text_new (void);

/* For a wait that will end in code on screen: does between frames what the first would cost. */
void rt_code_text_warm_up (void);

/* Makes room for + and −, and for line numbers up to `highest_number`, which may be 0. */
void rt_code_text_show_gutter (RtCodeText *self, guint highest_number);

/* The next row of the line in `text`, from the byte `start`. A long line gets several rows, since
 * Pango needs seconds for a line of megabytes. */
RtDiffRange rt_code_text_next_row (const char *text, guint start);

/* Adds a row with the bytes of `line` in `range`. */
void rt_code_text_append (RtCodeText *self, const RtDiffLine *line, RtDiffRange range);

/* Adds a row that is no part of the text, such as the gap between two hunks. */
void rt_code_text_append_note (RtCodeText *self, const char *note);
