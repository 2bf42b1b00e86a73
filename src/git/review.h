/* A checkout's changes against its merge base, uncommitted and untracked files included: a
 * GListModel of RtChange, by path. It does not follow the files: load another to refresh. For a
 * main checkout it shows what is uncommitted. */
#pragma once

#include "git/change.h"
#include "transcript/text-diff.h"

#include <gio/gio.h>

/* A larger file is listed, but not compared. */
#define RT_REVIEW_MAX_FILE_BYTES (4 << 20)

typedef struct
{
  RtTextDiff *text; /* NULL if there are no lines to show. */
  char *note;       /* Such as "Binary file" or "Now executable"; never NULL if `text` is. */
} RtFileDiff;

#define RT_TYPE_CODE_REVIEW (rt_code_review_get_type ())
G_DECLARE_FINAL_TYPE (RtCodeReview, rt_code_review, RT, CODE_REVIEW, GObject)

/* `folder` is anywhere in the checkout. */
void rt_code_review_load_async (const char *folder, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
/* Quicker for a large review, which then is partial: only its first screenful is sure to be whole.
 */
void rt_code_review_load_first_async (const char *folder, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data);
RtCodeReview *rt_code_review_load_finish (GAsyncResult *result, GError **error);
gboolean rt_code_review_is_partial (RtCodeReview *self);

/* The top of the checkout; its branch and base, which may be NULL; the totals of lines. */
const char *rt_code_review_get_path (RtCodeReview *self);
const char *rt_code_review_get_branch (RtCodeReview *self);
const char *rt_code_review_get_base (RtCodeReview *self);
guint rt_code_review_get_added (RtCodeReview *self);
guint rt_code_review_get_removed (RtCodeReview *self);

/* Revealed lines for the owner to read first, such as on a grant that they did not approve. */
const char *const *rt_code_review_get_flags (RtCodeReview *self);

gboolean rt_code_review_find (RtCodeReview *self, const char *file, guint *position,
                              GError **error);

/* Compares `count` files from position `first` on, as they are now, and gives an RtFileDiff for
 * each. Twenty files cost about as much as one. */
void rt_code_review_compare_async (RtCodeReview *self, guint first, guint count,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer user_data);
GPtrArray *rt_code_review_compare_finish (GAsyncResult *result, GError **error);

/* What a comment on that line quotes: it and the two lines above, with their signs. NULL if the
 * diff does not show the line. `old` means its number in the old file, as for a removed line. */
char *rt_file_diff_dup_excerpt (const RtFileDiff *self, guint line, gboolean old);
