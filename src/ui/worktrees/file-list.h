/* The changed files of a review, of which one is selected. */
#pragma once

#include "git/comments.h"
#include "git/review.h"

#include <gtk/gtk.h>

#define RT_TYPE_FILE_LIST (rt_file_list_get_type ())
G_DECLARE_FINAL_TYPE (RtFileList, rt_file_list, RT, FILE_LIST, GtkBox)

/* Signals: selected (), but not during this call; activated (), on a click or Enter.
 *
 * With a later review of the same checkout, the selection and the scroll position stay. */
void rt_file_list_set_review (RtFileList *self, RtCodeReview *review, RtComments *comments);

/* Positions are those of the review. One past either end is ignored. */
guint rt_file_list_get_selected (RtFileList *self);
void rt_file_list_select (RtFileList *self, guint position);
