/* Small parts that texts are built from. */
#pragma once

#include <gtk/gtk.h>

/* A selectable, wrapping label, for text that is revealed already and a few pages at most. */
GtkWidget *rt_paragraph_new (const char *text);

/* The quiet button below a text that goes on. */
GtkWidget *rt_show_more_new (const char *label);

/* Holds a child at its full height, and scrolls it sideways where even its least width is too
 * much. */
GtkWidget *rt_sideways_new (GtkWidget *child);
