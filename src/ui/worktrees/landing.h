/* One action on a checkout, as the owner goes through it: the question before it, the way out of a
 * refusal, and how it ended. */
#pragma once

#include "git/actions.h"
#include "git/worktree.h"

#include <adwaita.h>

/* Called when the engine begins and ends the action, which may be again after a refusal. */
typedef void (*RtLandingFunc) (GObject *observer, gboolean running);

/* It goes on for as long as `widget`'s window is open. `worktree` is NULL for a main checkout. */
void rt_landing_begin (GtkWidget *widget, RtWorktrees *worktrees, const char *path,
                       RtWorktree *worktree, RtWorktreeAction action, RtLandingFunc progress,
                       GObject *observer);

/* Gives a toast, which may be NULL, a button that leads to the agent with that id. */
void rt_toast_offer_agent (AdwToast *toast, const char *id);
