/* A plugin's folder, read and copied so that no link or .. leads out of it. All of this blocks. */
#pragma once

#include "base/json.h"

#include <gio/gio.h>

#define RT_TREE_MAX_TEXT ((gsize) 1 << 20)
#define RT_TREE_MAX_BYTES ((guint64) 1 << 30)
#define RT_TREE_MAX_FILES 100000
#define RT_TREE_STAMPED_FILES 1000

/* Whether `name` is 1 to 40 lowercase letters, digits and dashes, and starts with no dash. */
gboolean rt_tree_is_plugin_name (const char *name);

/* Whether a path, as it is spelt, is absolute or has a "..". */
gboolean rt_tree_path_climbs (const char *path);

/* Whether there is anything at `relative`, be it a broken link. */
gboolean rt_tree_has (const char *root, const char *relative);

/* The real path of `relative`, which must exist within `root`. */
char *rt_tree_resolve (const char *root, const char *relative, GError **error);

/* A file's text, without its byte-order mark; and a file that holds a JSON object. */
char *rt_tree_read (const char *root, const char *relative, GError **error);
JsonObject *rt_tree_read_object (const char *root, const char *relative, GError **error);

/* The names in a folder, sorted. */
GPtrArray *rt_tree_list (const char *folder, GError **error);

/* Changes whenever one of the RT_TREE_STAMPED_FILES entries nearest to the top does. Renaming the
 * folder leaves it as it is. */
char *rt_tree_stamp (const char *root);

typedef struct
{
  guint files;
  guint64 bytes;
} RtTreeSize;

/* Counts one more entry, and fails once that is more than a plugin may hold. */
gboolean rt_tree_count (RtTreeSize *size, guint64 bytes, GError **error);

typedef struct
{
  const char *root;           /* A link is kept only if it stays within this. */
  const char *root_copy;      /* Where kept links then point. NULL makes them relative. */
  gboolean strict;            /* A link that leads out is an error, rather than left out. */
  gboolean share;             /* Hard links will do, as the source is ratchet's own. */
  const char *const *skipped; /* Names to leave out, besides .git. Optional. */
  GCancellable *cancellable;
  void (*progress) (guint files, gpointer user_data); /* After each thousand. Optional. */
  gpointer user_data;

  RtTreeSize size; /* So far. */
} RtTreeCopy;

/* Copies the folder `from` to `to`, which it creates. Files keep their run bit. */
gboolean rt_tree_copy (RtTreeCopy *copy, const char *from, const char *to, GError **error);
