/* The list of agents and helpers with their processes. */
#pragma once

#include "machine/monitor.h"

#include <gtk/gtk.h>

#define RT_END_ACTION "machine.end"
#define RT_END_TARGET "(iits)"

/* `trees` are RtTrees. */
void rt_trees_fill (GtkListBox *list, GPtrArray *trees);

/* RT_END_ACTION: asks, and then ends a process. */
void rt_trees_end_cb (GtkWidget *page, const char *action, GVariant *target);
