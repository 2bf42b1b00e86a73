/* The owner's draft comments on one checkout's diff. They are kept on disk until they are sent. */
#pragma once

#include "git/worktrees.h"

#define RT_COMMENT_MAX_BYTES (64 << 10)

#define RT_TYPE_COMMENTS (rt_comments_get_type ())
G_DECLARE_FINAL_TYPE (RtComments, rt_comments, RT, COMMENTS, GObject)

/* `path` is rt_code_review_get_path(). `worktrees` keeps the object, which is emptied when that
 * worktree is removed. Signal: changed (). */
RtComments *rt_worktrees_get_comments (RtWorktrees *worktrees, const char *path, GError **error);

/* [{"id", "file", "line", "old", "excerpt", "text"}], oldest first. Good until the next change. */
JsonArray *rt_comments_get_drafts (RtComments *self);

/* Gives the draft. `excerpt` is from rt_file_diff_dup_excerpt(). */
JsonObject *rt_comments_add (RtComments *self, const char *file, guint line, gboolean old,
                             const char *excerpt, const char *text, GError **error);

/* A NULL or blank `text` drops the draft. */
gboolean rt_comments_edit (RtComments *self, const char *id, const char *text, GError **error);

/* Sends all drafts as one message, as rt_worktrees_tell_async() does, and then drops them. */
void rt_comments_send_async (RtComments *self, GAsyncReadyCallback callback, gpointer user_data);
RtAgent *rt_comments_send_finish (GAsyncResult *result, GError **error);
