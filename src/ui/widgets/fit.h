/* A scrolled window that is as tall as its content where there is room. GTK's own takes no account
 * of the lines that wrap at its width. Its scrollbar always shows when there is more.
 *
 * Its one child is the content. Properties: "max-height"; and "firm", with which it makes its
 * window grow to that height, as a dialog needs whose content changes. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_FIT (rt_fit_get_type ())
G_DECLARE_FINAL_TYPE (RtFit, rt_fit, RT, FIT, GtkWidget)

GtkWidget *rt_fit_new (GtkWidget *child, int max_height);

/* A firm one that is `width` wide, and leaves its dialog no taller than `parent`'s window. */
GtkWidget *rt_fit_new_for_dialog (GtkWidget *parent, GtkWidget *child, int width);

void rt_fit_scroll_to_top (RtFit *self);
