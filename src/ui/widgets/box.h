/* For the parts of a screen that are built from data. */
#pragma once

#include <gtk/gtk.h>

GtkBox *rt_column_new (int spacing);
void rt_box_clear (GtkBox *box);

/* Appends a label that wraps and shows `text` revealed, never as markup. `style` may be NULL. */
GtkLabel *rt_box_add_text (GtkBox *box, const char *text, const char *style);
