/* One linked worktree, as its list last saw it. */
#pragma once

#include "base/json.h"

/* Names here are as git has them: reveal them (base/text.h) before showing them. */
typedef struct
{
  char *path;
  char *project; /* The repo's main checkout. */
  char *branch;  /* NULL on a detached HEAD. */
  char *base;    /* The branch that it is compared with and merged into; NULL if there is none. */
  char *plugin;  /* The plugin that made it, or NULL. */
  gboolean ours; /* ratchet made it. */
  gboolean missing; /* Its folder was deleted by hand. */
  char *problem;    /* Why the figures below are not known, or NULL. */

  guint ahead, behind;         /* Commits. */
  guint files, added, removed; /* Against the merge base, with uncommitted and untracked files. */
  guint uncommitted;           /* Files, untracked ones included. */
  gboolean merged;             /* It has commits, and the base has them all, if only squashed. */

  GPtrArray *base_conflicts; /* The files that would conflict with the base. */
  GPtrArray *rivals;         /* The names of the worktrees that it would conflict with. */
} RtWorktreeInfo;

RtWorktreeInfo *rt_worktree_info_new (void);
void rt_worktree_info_free (RtWorktreeInfo *self);

#define RT_TYPE_WORKTREE (rt_worktree_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktree, rt_worktree, RT, WORKTREE, GObject)

/* Signal: changed (), after which the info is a new one. These two take `info`. */
RtWorktree *rt_worktree_new (RtWorktreeInfo *info);
void rt_worktree_update (RtWorktree *self, RtWorktreeInfo *info);

const RtWorktreeInfo *rt_worktree_get_info (RtWorktree *self);

/* Lines to show, each revealed. The title is its branch, else its folder's name. */
char *rt_worktree_dup_title (RtWorktree *self);

/* "2 ahead, 1 behind main · 3 uncommitted files", "Merged into main", "Its folder is gone". */
char *rt_worktree_dup_status_line (RtWorktree *self);

/* "made by you", "made by plugin NAME" or "made outside ratchet". */
char *rt_worktree_dup_maker_line (RtWorktree *self);

/* "Conflicts with main, fix-cart"; NULL if it conflicts with nothing. */
char *rt_worktree_dup_conflict_line (RtWorktree *self);

JsonObject *rt_worktree_to_json (RtWorktree *self);
