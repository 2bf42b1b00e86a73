/* One worktree on the Worktrees page, with its agents and its menu. */
#pragma once

#include "git/worktree.h"
#include "ui/pages.h"

#define RT_TYPE_WORKTREE_ROW (rt_worktree_row_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktreeRow, rt_worktree_row, RT, WORKTREE_ROW, GtkListBoxRow)

GtkWidget *rt_worktree_row_new (RtEngine *engine, RtWorktree *worktree);
