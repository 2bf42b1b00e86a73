/* A place for git to work out an answer without touching the owner's index or objects. */
#pragma once

#include "git/repo/repo.h"
#include "process/git.h"

typedef struct _RtScratch RtScratch;

RtScratch *rt_scratch_new (const RtRepo *repo, GError **error);
void rt_scratch_free (RtScratch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtScratch, rt_scratch_free)

/* From now on, objects go to the repo itself. */
void rt_scratch_keep_objects (RtScratch *self);

/* Makes its index hold just `entries`, which come from rt_scratch_new_entry(). A small index is far
 * quicker to write than a copy of a large repo's. */
gboolean rt_scratch_set_index (RtScratch *self, const char *folder, GPtrArray *entries,
                               GError **error);
char *rt_scratch_new_entry (guint mode, const char *id, const char *path);

/* Points `command` at the scratch index and objects, and gives it. */
RtCommand *rt_scratch_use (RtScratch *self, RtCommand *command);

/* A commit on no branch. `second_parent` may be NULL. */
char *rt_scratch_commit (RtScratch *self, const char *tree, const char *parent,
                         const char *second_parent, GError **error);

/* A commit of all that is in `checkout` and not ignored, on top of its HEAD and of what is staged.
 */
char *rt_scratch_snapshot (RtScratch *self, const RtCheckout *checkout, GError **error);

/* Merges two commits in memory, and gives the tree. Files that conflict are added to `conflicts`.
 */
char *rt_scratch_merge (RtScratch *self, const char *ours, const char *theirs, GPtrArray *conflicts,
                        GError **error);

/* Makes a real `git merge` go as those trials did, which join grants of a size budget. */
RtCommand *rt_scratch_merge_alike (RtScratch *self, RtCommand *command);
