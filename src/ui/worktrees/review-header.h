/* The top of a review: its branch, the likely next step, the menu, and what it conflicts with. */
#pragma once

#include "git/review.h"
#include "git/worktree.h"
#include "ui/pages.h"

#define RT_TYPE_REVIEW_HEADER (rt_review_header_get_type ())
G_DECLARE_FINAL_TYPE (RtReviewHeader, rt_review_header, RT, REVIEW_HEADER, GtkBox)

void rt_review_header_set_engine (RtReviewHeader *self, RtEngine *engine);

/* A narrow one leaves the next step to the menu, to have room for its title. */
void rt_review_header_set_narrow (RtReviewHeader *self, gboolean narrow);

/* Either may be NULL: the review while it loads, and the worktree for a main checkout. */
void rt_review_header_update (RtReviewHeader *self, RtCodeReview *review, RtWorktree *worktree);
