/* A CodeWork plugin's source: a file or a package's folder, with all that it imports. All of this
 * blocks, and runs nothing. */
#pragma once

#include "base/json.h"

#define RT_MODULE_MAX_FILES 10000
#define RT_MODULE_MAX_BYTES ((guint64) 100 << 20)

typedef struct
{
  char *root;               /* The nearest folder that holds all of its files. */
  GPtrArray *files;         /* Relative to that, and sorted. */
  char *entry;              /* One of them. */
  JsonObject *package;      /* A folder's package.json, or NULL. */
  JsonObject *dependencies; /* The npm packages to install, with their ranges. */
  char *digest;             /* Of its files, its entry and its dependencies. */
} RtModule;

/* With a `limit`, nothing outside that folder is taken. */
RtModule *rt_module_gather (const char *path, const char *limit, GError **error);
void rt_module_free (RtModule *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtModule, rt_module_free)

/* Of all files in a folder but those in node_modules. */
char *rt_module_digest_folder (const char *folder, GError **error);

/* entry.c */

/* The file that an import of `path` means, or NULL. */
char *rt_module_find_source (const char *path);

/* The file to import for a folder. `package` may be NULL. */
char *rt_module_find_entry (const char *folder, JsonObject *package, GError **error);

/* What a script's text imports, as written. A comment that reads like an import counts too. */
GStrv rt_module_list_imports (const char *text, gsize length);
