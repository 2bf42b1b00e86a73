/* One changed file of a review. */
#pragma once

#include "base/json.h"

/* How many files a review shows before it has counted the lines of all. */
#define RT_CHANGES_SCREENFUL 24

#define RT_MODE_FILE 0100644
#define RT_MODE_SUBMODULE 0160000

typedef enum
{
  RT_CHANGE_ADDED, /* Untracked files too. */
  RT_CHANGE_MODIFIED,
  RT_CHANGE_DELETED,
  RT_CHANGE_RENAMED,
} RtChangeKind;

#define RT_TYPE_CHANGE (rt_change_get_type ())
G_DECLARE_FINAL_TYPE (RtChange, rt_change, RT, CHANGE, GObject)

/* Read-only once it is listed. */
struct _RtChange
{
  GObject parent_instance;
  RtChangeKind kind;
  char *path;     /* Any bytes. To show it, use rt_change_dup_title(). */
  char *old_path; /* NULL unless it was renamed. */
  char *old_id;   /* git's id of the old contents. */
  guint old_mode, new_mode;
  guint added, removed;
  gboolean binary;
};

/* Its path, or "old → new", revealed. */
char *rt_change_dup_title (RtChange *self);

/* {"path", "oldPath", "status": "added" | "modified" | "deleted" | "renamed", "added", "removed",
 * "binary"} */
JsonObject *rt_change_to_json (RtChange *self);
