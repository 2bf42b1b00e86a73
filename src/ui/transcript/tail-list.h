/* A scrollable list for rows of very different heights. Only the rows in sight exist. It stays at
 * its end until it is scrolled up, and then keeps what is in sight still, whatever comes or goes
 * around it. GtkListView does neither, and builds two hundred rows at a time. */
#pragma once

#include <gtk/gtk.h>

/* `previous` is the item before, or NULL. */
typedef GtkWidget *(*RtRowFactory) (gpointer item, gpointer previous, gpointer user_data);

#define RT_TYPE_TAIL_LIST (rt_tail_list_get_type ())
G_DECLARE_FINAL_TYPE (RtTailList, rt_tail_list, RT, TAIL_LIST, GtkWidget)

/* Signal: moved (), after any of the three getters may have changed. */
void rt_tail_list_set_model (RtTailList *self, GListModel *model, RtRowFactory factory,
                             gpointer user_data);

gboolean rt_tail_list_get_sticks (RtTailList *self);
void rt_tail_list_set_sticks (RtTailList *self, gboolean sticks);

/* How much lies out of sight, in heights of the list. */
double rt_tail_list_get_screens_above (RtTailList *self);
double rt_tail_list_get_screens_below (RtTailList *self);
