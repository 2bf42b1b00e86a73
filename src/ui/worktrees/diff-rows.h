/* A diff of any size in an RtCodeText: the first screen at once, and the rest in the background. */
#pragma once

#include "ui/text/code-text.h"

typedef struct _RtDiffRows RtDiffRows;

/* `file` chooses the syntax colours. With `before`, it scrolls to where that was. */
RtDiffRows *rt_diff_rows_new (RtTextDiff *diff, const char *file, RtDiffRows *before);
void rt_diff_rows_free (RtDiffRows *self);

GtkTextView *rt_diff_rows_get_view (RtDiffRows *self);
RtTextDiff *rt_diff_rows_get_diff (RtDiffRows *self);
int rt_diff_rows_get_cursor (RtDiffRows *self);

/* NULL for a row that is no line of the file, such as the gap between two hunks. */
const RtDiffLine *rt_diff_rows_get_line (RtDiffRows *self, int row);

/* The last row of a line, by its number in the old or the new file; -1 if it is not shown. */
int rt_diff_rows_find (RtDiffRows *self, guint number, gboolean old);
