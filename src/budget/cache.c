#include "budget/cache.h"

#include "base/files.h"

#include <time.h>

/* Seeds the checksum. Change it with the layout or the meaning of anything cached. */
#define FORMAT 2

#define SECOND G_GINT64_CONSTANT (1000000000)
#define STAMP_MISSING 1
#define SIZE_LIMIT ((gsize) 1 << 30)

static guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  return hash ^ (hash >> 29);
}

guint64
rt_cache_hash (guint64 seed, const void *data, gsize length)
{
  guint64 hash = mix (mix (1, seed), length);
  const char *at = data;
  guint64 word;

  for (; length >= sizeof word; length -= sizeof word, at += sizeof word)
    {
      memcpy (&word, at, sizeof word);
      hash = mix (hash, word);
    }
  for (word = 0; length > 0; length--)
    word = word << 8 | (guchar) *at++;
  return mix (mix (hash, word), 0);
}

guint64
rt_cache_hash_string (guint64 seed, const char *text)
{
  return rt_cache_hash (seed, text, strlen (text));
}

static gint64
nanoseconds (struct timespec time)
{
  return (gint64) ((guint64) time.tv_sec * SECOND + time.tv_nsec);
}

gint64
rt_cache_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_REALTIME_COARSE, &now);
  return nanoseconds (now);
}

guint64
rt_cache_stamp (const struct stat *info, gint64 began)
{
  gint64 changed = nanoseconds (info->st_ctim);
  guint64 facts[] = { info->st_ino, info->st_size, info->st_mode, nanoseconds (info->st_mtim),
                      changed };

  /* Some file systems round their times to one or two seconds. */
  if (changed >= began - (info->st_ctim.tv_nsec == 0 ? 2 * SECOND : 0))
    return RT_STAMP_UNSURE;
  return rt_cache_hash (0, facts, sizeof facts);
}

guint64
rt_cache_stamp_path (int at, const char *path, gint64 began)
{
  struct stat info;

  if (fstatat (at, path, &info, 0) != 0 || S_ISCHR (info.st_mode))
    return STAMP_MISSING;
  return rt_cache_stamp (&info, began);
}

GBytes *
rt_cache_load (const char *path)
{
  gsize length = 0;
  g_autofree char *data = path != NULL ? rt_file_read (path, SIZE_LIMIT, &length, NULL) : NULL;
  guint64 checksum;

  if (data == NULL || length < sizeof checksum)
    return NULL;
  length -= sizeof checksum;
  checksum = rt_cache_hash (FORMAT, data, length);
  if (memcmp (&checksum, data + length, sizeof checksum) != 0)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), length);
}

void
rt_cache_save (const char *path, GString *data)
{
  guint64 checksum = rt_cache_hash (FORMAT, data->str, data->len);
  g_autofree char *folder = g_path_get_dirname (path);

  g_string_append_len (data, (const char *) &checksum, sizeof checksum);
  mkdir (folder, 0700);
  rt_file_write (path, data->str, (gssize) data->len, NULL);
}
