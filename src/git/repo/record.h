/* What ratchet keeps about a checkout, in a folder of its own under worktrees/.state. */
#pragma once

#include "base/json.h"

#define RT_RECORD_FORMAT 1
#define RT_RECORD_FILE "record.json"

/* A path below the home's worktrees folder. */
char *rt_worktrees_path (const char *folder, const char *name);

/* One of the files kept for the checkout at `path`, or with NULL their folder. */
char *rt_record_dup_path (const char *path, const char *file);

/* Empty, unless ratchet made the worktree or is about to:
 *
 *   "project", "branch", "base", "plugin"
 *   "ownsBranch"  ratchet makes the branch too
 *   "tracks"      the remote branch that it starts from, instead of the base
 *   "start"       the commit at which it last had nothing of its own
 *   "stage"       "planned", "checked-out" or "ready"
 *   "copied"      the stamp of each file that was copied in, by its escaped name
 *
 * Once the worktree is removed, it has only "retired". */
JsonObject *rt_record_load (const char *path, GError **error);
gboolean rt_record_save (const char *path, JsonObject *record, GError **error);
gboolean rt_record_set_stage (const char *path, JsonObject *record, const char *stage,
                              GError **error);
