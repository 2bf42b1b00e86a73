/* Scrolls a text view with widgets set in below some of its lines, and offers a button beside the
 * line under the pointer. Its text and its line numbering stay as they are. */
#pragma once

#include <gtk/gtk.h>

#define RT_TYPE_ANNOTATED_VIEW (rt_annotated_view_get_type ())
G_DECLARE_FINAL_TYPE (RtAnnotatedView, rt_annotated_view, RT, ANNOTATED_VIEW, GtkWidget)

/* Whether a line, counted from 0, can be annotated. */
typedef gboolean (*RtLineFunc) (gpointer data, int line);

/* Signal: annotate (int line), from the button. */
RtAnnotatedView *rt_annotated_view_new (const char *button_label, RtLineFunc can_annotate,
                                        gpointer data);

/* Replaces the text view. The notes stay, and each must be put again. */
void rt_annotated_view_set_view (RtAnnotatedView *self, GtkTextView *view);

/* Adds `note`, or moves it. It shows once the text has that line. */
void rt_annotated_view_put (RtAnnotatedView *self, GtkWidget *note, int line);
void rt_annotated_view_remove (RtAnnotatedView *self, GtkWidget *note);

/* Gives `note` the keyboard and scrolls to it, as soon as it shows. */
void rt_annotated_view_go_to (RtAnnotatedView *self, GtkWidget *note);
