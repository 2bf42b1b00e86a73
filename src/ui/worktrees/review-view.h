/* The review of one checkout: its changed files, one file's diff, and the ways to land it. */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_REVIEW_VIEW (rt_review_view_get_type ())
G_DECLARE_FINAL_TYPE (RtReviewView, rt_review_view, RT, REVIEW_VIEW, GtkBox)

/* `folder` is in a checkout of the project at `project`.
 * Signal: closed (), when the owner goes back or the worktree is removed. */
GtkWidget *rt_review_view_new (RtEngine *engine, const char *project, const char *folder);

/* Does nothing unless it is on screen. */
void rt_review_view_refresh (RtReviewView *self);
