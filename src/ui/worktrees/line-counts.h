/* Lines added and removed, as "+12 −3". A zero is left out. */
#pragma once

#include <gtk/gtk.h>

#define RT_TYPE_LINE_COUNTS (rt_line_counts_get_type ())
G_DECLARE_FINAL_TYPE (RtLineCounts, rt_line_counts, RT, LINE_COUNTS, GtkBox)

void rt_line_counts_set (RtLineCounts *self, guint added, guint removed);
