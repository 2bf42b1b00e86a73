/* Telling the owner how something went. `widget` is any widget in a window; all text is plain. */
#pragma once

#include <adwaita.h>

/* A few words that go by themselves. The window owns the toast, which may be given a button. It is
 * NULL if `widget` has left its window. */
AdwToast *rt_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Puts `text` on the clipboard, and says so. */
void rt_copy_text (GtkWidget *widget, const char *text);

/* An error in full, under a heading such as "Cannot Archive". A cancellation shows nothing. */
void rt_show_error (GtkWidget *widget, const char *heading, const GError *error);
