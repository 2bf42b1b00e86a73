/* A tinted card that tells of one thing, with buttons for the ways out. */
#pragma once

#include <gtk/gtk.h>

#define RT_TYPE_CALLOUT (rt_callout_get_type ())
G_DECLARE_FINAL_TYPE (RtCallout, rt_callout, RT, CALLOUT, GtkBox)

/* Appends one to `box`. `state` is "waiting", "working", "failed" or "stopped". `text` is plain,
 * and may be NULL. */
RtCallout *rt_callout_add (GtkBox *box, const char *state, const char *title, const char *text);

/* `action` may be NULL. */
GtkWidget *rt_callout_add_button (RtCallout *self, const char *label, const char *action);
