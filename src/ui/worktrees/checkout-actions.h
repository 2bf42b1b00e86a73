/* The actions "checkout.*" of one worktree or main checkout, and their menu. */
#pragma once

#include "engine/engine.h"
#include "git/worktree.h"

#include <gtk/gtk.h>

#define RT_TYPE_CHECKOUT_ACTIONS (rt_checkout_actions_get_type ())
G_DECLARE_FINAL_TYPE (RtCheckoutActions, rt_checkout_actions, RT, CHECKOUT_ACTIONS, GObject)

/* Gives the actions to `widget`, and their menu to `button`. While one runs, `spinner` shows.
 * Both may be NULL; without a spinner there are only the actions that open the folder. */
RtCheckoutActions *rt_checkout_actions_new (RtEngine *engine, GtkWidget *widget,
                                            GtkMenuButton *button, GtkWidget *spinner);

/* `worktree` is NULL for a main checkout. */
void rt_checkout_actions_set_checkout (RtCheckoutActions *self, const char *path,
                                       RtWorktree *worktree);
