/* The rows of the Machine page, and lists of them that are refilled in place, so that the focus
 * and a screen reader's position survive each sample. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_FIGURE_ROW (rt_figure_row_get_type ())
G_DECLARE_FINAL_TYPE (RtFigureRow, rt_figure_row, RT, FIGURE_ROW, AdwActionRow)

/* Gives the next row of `list`: the one that had this `key` last time, or a new one. The texts are
 * plain, and `subtitle` and `figure` may be NULL. */
RtFigureRow *rt_rows_put (GtkListBox *list, const char *key, const char *title,
                          const char *subtitle, const char *figure);

/* Drops the rows that were not put since the last call. */
void rt_rows_finish (GtkListBox *list);

/* Gives the row an arrow, and returns whether it is unfolded. Activating it turns the arrow and
 * calls the action machine.refill. */
gboolean rt_figure_row_fold (RtFigureRow *self);

/* Marks it as part of the unfolded row above. */
void rt_figure_row_nest (RtFigureRow *self, guint depth);

void rt_figure_row_set_icon (RtFigureRow *self, const char *icon, const char *style,
                             const char *label);
void rt_figure_row_set_level (RtFigureRow *self, double level, gboolean warns);

/* Takes a floating `target`. */
void rt_figure_row_set_end_action (RtFigureRow *self, const char *action, GVariant *target);

char *rt_format_share (double share);
