/* A count of things that need the owner. It hides at zero. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *rt_badge_new (void);

void rt_badge_set_count (GtkWidget *badge, guint count);

typedef void (*RtBadgeFunc) (GtkWidget *badge, gpointer source);

/* Calls `update` now, and once for each burst of the `signals` of `source`, which end in NULL:
 * counting goes through thousands of things, and one change can bring dozens of signals. */
void rt_badge_follow (GtkWidget *badge, RtBadgeFunc update, gpointer source,
                      const char *const *signals);
