/* The "plugins" entries of .codework/settings.jsonc. Reading blocks, and runs nothing. */
#pragma once

#include "base/json.h"

/* Where to look: a folder of a project, or with all NULL the owner's home. */
typedef struct
{
  char *folder;
  char *project_id;
  char *project_path;
  char *project_name;
} RtCodeworkPlace;

RtCodeworkPlace *rt_codework_place_new (const char *folder, const char *project_id,
                                        const char *project_path, const char *project_name);
void rt_codework_place_free (gpointer place);

/* Adds an object to `entries` for each entry there. All have "isOwners".
 *
 *   A module     {"name", "target", "where", "origin"}. The origin's "declared" has a "key", the
 *                same in all worktrees, and a "stamp" that changes with the code at "where".
 *   An object    {"configure", "resolved"}
 *   A fault      {"name", "error"} */
void rt_codework_place_read (const RtCodeworkPlace *self, JsonArray *entries);

/* The nearest of `folder` and those above it that holds `name`, or NULL. */
char *rt_codework_find_above (const char *folder, const char *name);
