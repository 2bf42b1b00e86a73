/* A file's diff, with the owner's draft comments below their lines. */
#pragma once

#include "git/comments.h"
#include "transcript/text-diff.h"

#include <adwaita.h>

#define RT_TYPE_COMMENTED_DIFF (rt_commented_diff_get_type ())
G_DECLARE_FINAL_TYPE (RtCommentedDiff, rt_commented_diff, RT, COMMENTED_DIFF, AdwBin)

void rt_commented_diff_show (RtCommentedDiff *self, const char *file, RtTextDiff *diff,
                             RtComments *comments);

/* Opens a comment on the cursor's line, as Enter does. */
void rt_commented_diff_comment (RtCommentedDiff *self);

void rt_commented_diff_go_to_draft (RtCommentedDiff *self, const char *id);
void rt_commented_diff_store_drafts (RtCommentedDiff *self);
