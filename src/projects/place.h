/* What a folder is: which project it belongs to, on which branch, and what it would run. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *folder;     /* With links resolved. */
  char *checkout;   /* The top of its git worktree, or NULL outside git. */
  char *project;    /* The repo's main checkout; outside git, the folder itself. */
  char *branch;     /* NULL outside git, and on a detached HEAD. */
  GPtrArray *trust; /* RtTrustItem. */
} RtPlace;

void rt_place_free (RtPlace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtPlace, rt_place_free)

/* Fails only if `folder` is not one. */
void rt_place_inspect_async (const char *folder, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
RtPlace *rt_place_inspect_finish (GAsyncResult *result, GError **error);
