/* One project's linked worktrees: a GListModel of RtWorktree. An item stays the same object for as
 * long as its worktree exists. The list is empty until it is refreshed, and outside git. */
#pragma once

#include "git/worktree.h"
#include "git/worktrees.h"

#define RT_TYPE_WORKTREE_LIST (rt_worktree_list_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktreeList, rt_worktree_list, RT, WORKTREE_LIST, GObject)

/* `project` is a project's path. `worktrees` keeps the list. Signal: refreshed (). */
RtWorktreeList *rt_worktrees_get_list (RtWorktrees *worktrees, const char *project);

/* Watching refreshes it now, and again whenever one of the project's agents starts, waits or
 * finishes, or an action ends. Watch a list only while it is on screen. The calls nest. */
void rt_worktree_list_watch (RtWorktreeList *self);
void rt_worktree_list_unwatch (RtWorktreeList *self);

/* `callback` may be NULL. */
void rt_worktree_list_refresh_async (RtWorktreeList *self, GAsyncReadyCallback callback,
                                     gpointer user_data);
gboolean rt_worktree_list_refresh_finish (GAsyncResult *result, GError **error);

/* Whether a refresh has ended yet, and why the last one failed, or NULL. */
gboolean rt_worktree_list_is_loaded (RtWorktreeList *self);
const char *rt_worktree_list_get_error (RtWorktreeList *self);

/* The path of the worktree of `folder`'s repo that has the branch or the path `name`. With a NULL
 * name, of the checkout that holds `folder`. */
void rt_worktree_locate_async (const char *folder, const char *name, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
char *rt_worktree_locate_finish (GAsyncResult *result, GError **error);
