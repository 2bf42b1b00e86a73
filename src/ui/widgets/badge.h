/* A count of things that need the owner. It hides at zero. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *rt_badge_new (void);

/* Call it from a handler made with g_signal_connect_object (…, badge, …). */
void rt_badge_set_count (GtkWidget *badge, guint count);
