/* A small chart in its CSS colour: a filled line, or with the property "bars" a bar for each value.
 */
#pragma once

#include <gtk/gtk.h>

#define RT_TYPE_GRAPH (rt_graph_get_type ())
G_DECLARE_FINAL_TYPE (RtGraph, rt_graph, RT, GRAPH, GtkWidget)

/* The values fill its width. Its top edge is the highest of them, but no less than `least_top`. */
void rt_graph_set (RtGraph *self, const double *values, guint count, double least_top);
