/* For the parts of a screen that are built from data. */
#pragma once

#include <gtk/gtk.h>

GtkBox *rt_column_new (int spacing);
void rt_box_clear (GtkBox *box);

/* Sets the text, and hides the label if that is NULL. */
void rt_label_show_text (GtkLabel *label, const char *text);

/* Makes a wrapping label break with no hyphen, which would read as part of a command or path. */
void rt_label_keep_literal (GtkLabel *label);

/* A label that wraps in that way, for text that is revealed already. `style` may be NULL. */
GtkWidget *rt_literal_label_new (const char *text, const char *style);

/* Appends such a label, with `text` revealed. */
GtkLabel *rt_box_add_text (GtkBox *box, const char *text, const char *style);
