/* A list beside its detail. In a narrow window it folds, and shows one at a time.
 *
 *   <object class="RtSplit">
 *     <child type="list">…</child>
 *     <child type="detail">…</child>
 *   </object>
 *
 * Properties: "folded"; and "drawer", for the window's sidebar, which slides over its detail. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_SPLIT (rt_split_get_type ())
G_DECLARE_FINAL_TYPE (RtSplit, rt_split, RT, SPLIT, AdwBin)

gboolean rt_split_is_folded (RtSplit *self);
gboolean rt_split_is_drawer (RtSplit *self);
gboolean rt_split_is_in_detail (RtSplit *self, GtkWidget *widget);

/* Which side shows while it is folded. */
void rt_split_show_list (RtSplit *self);
void rt_split_show_detail (RtSplit *self);
