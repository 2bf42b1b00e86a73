/* One file of a review: its diff and its comments, or why there are no lines to show. */
#pragma once

#include "git/comments.h"
#include "git/review.h"

#include <gtk/gtk.h>

#define RT_TYPE_FILE_VIEW (rt_file_view_get_type ())
G_DECLARE_FINAL_TYPE (RtFileView, rt_file_view, RT, FILE_VIEW, GtkBox)

/* If it shows that file already and the diff is the same, nothing moves. It emits "compared" once
 * it has the file. */
void rt_file_view_show (RtFileView *self, RtCodeReview *review, guint position,
                        RtComments *comments);

/* Gives the keyboard to a draft of the file that it was last told to show, once that shows. */
void rt_file_view_go_to_draft (RtFileView *self, const char *id);

void rt_file_view_store_drafts (RtFileView *self);
