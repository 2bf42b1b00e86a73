/* Code, output or a diff of any size, read-only and selectable, with invisible characters spelt
 * out. It shows the first `rows` rows, and below them a button for all the rest. */
#pragma once

#include "transcript/text-diff.h"

#include <gtk/gtk.h>

/* The most rows that it lays out at their full height. A longer text scrolls. */
#define RT_CODE_VIEW_ROWS 120

#define RT_TYPE_CODE_VIEW (rt_code_view_get_type ())
G_DECLARE_FINAL_TYPE (RtCodeView, rt_code_view, RT, CODE_VIEW, GtkBox)

/* `label` is for screen readers. `language` is a file's or language's name, or NULL. */
GtkWidget *rt_code_view_new (const char *label, const char *text, const char *language, guint rows);

/* `numbered` shows the diff's line numbers. */
GtkWidget *rt_code_view_new_diff (const char *label, RtTextDiff *diff, const char *language,
                                  guint rows, gboolean numbered);
