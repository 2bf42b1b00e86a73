/* What the caches share: stamps that tell whether a file changed, and files that check themselves.
 */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* The stamp of what changed too lately to tell from its next change. It matches nothing. */
#define RT_STAMP_UNSURE 0

guint64 rt_cache_hash (guint64 seed, const void *data, gsize length);
guint64 rt_cache_hash_string (guint64 seed, const char *text);

/* The clock that file times come from. Read it before looking at anything. */
gint64 rt_cache_now (void);

guint64 rt_cache_stamp (const struct stat *info, gint64 began);

/* The same for a path below the folder `at`. A missing file has a stamp too. */
guint64 rt_cache_stamp_path (int at, const char *path, gint64 began);

static inline gboolean
rt_cache_stamps_match (guint64 a, guint64 b)
{
  return a == b && a != RT_STAMP_UNSURE;
}

/* NULL for a file that is missing, damaged or from another version. A NULL path has no file. */
GBytes *rt_cache_load (const char *path);

/* A cache that cannot be saved is only slower, so this cannot fail. It adds to `data`. */
void rt_cache_save (const char *path, GString *data);
