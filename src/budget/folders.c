/* Walking folders: to know when the list goes stale, or where there is no git. */
#include "base/files.h"
#include "budget/cache.h"
#include "budget/languages.h"
#include "budget/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

RtListingWatch
rt_listing_read_folder (RtListing *self, const char *folder, RtEntryFunc func, gpointer user_data)
{
  g_auto (RtFd) fd = openat (self->fd, folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  g_autoptr (GString) path = g_string_new (g_str_equal (folder, ".") ? "" : folder);
  RtListingWatch watch = { .path = folder, .names = 1 };
  struct dirent64 buffer[64];
  struct stat info;
  gssize length;
  gsize stem;

  if (fd < 0)
    return (RtListingWatch){ folder, rt_cache_stamp_path (self->fd, folder, self->repo->began), 0 };
  stem = g_string_append (path, path->len > 0 ? "/" : "")->len;
  while ((length = getdents64 (fd, buffer, sizeof buffer)) > 0)
    for (char *at = (char *) buffer; at < (char *) buffer + length;)
      {
        struct dirent64 *entry = (struct dirent64 *) at;
        const char *name = entry->d_name;
        int type = entry->d_type;

        at += entry->d_reclen;
        if (g_str_equal (name, ".") || g_str_equal (name, ".."))
          continue;
        if (type == DT_UNKNOWN && fstatat (fd, name, &info, AT_SYMLINK_NOFOLLOW) == 0)
          type = IFTODT (info.st_mode);
        watch.names += rt_cache_hash_string (type, name);
        if (func != NULL)
          func (g_string_append (g_string_truncate (path, stem), name)->str, name, type, user_data);
      }
  if (length == 0 && self->cache_path != NULL && fstat (fd, &info) == 0)
    watch.stamp = rt_cache_stamp (&info, self->repo->began);
  return watch;
}

gboolean
rt_listing_watches_hold (RtListing *self)
{
  for (guint i = 0; i < self->watches->len; i++)
    {
      RtListingWatch *watch = &g_array_index (self->watches, RtListingWatch, i);
      RtListingWatch now;

      if (rt_cache_stamps_match (watch->stamp,
                                 rt_cache_stamp_path (self->fd, watch->path, self->repo->began)))
        continue;

      /* Editors save through a temporary file, which touches the folder and leaves its names. */
      if (watch->names == 0
          || (now = rt_listing_read_folder (self, watch->path, NULL, NULL)).names != watch->names)
        return FALSE;
      *watch = now;
      self->is_unsaved = TRUE;
    }
  return TRUE;
}

typedef struct
{
  GPtrArray *folders; /* Still to read. */
  GPtrArray *files;
} Walk;

static void
collect_cb (const char *path, const char *name, int type, gpointer user_data)
{
  Walk *walk = user_data;

  if (type != DT_DIR)
    g_ptr_array_add (walk->files, g_strdup (path));
  else if (!rt_folder_is_generated (name))
    g_ptr_array_add (walk->folders, g_strdup (path));
}

void
rt_listing_walk_without_git (RtListing *self)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Walk walk = { folders, paths };

  g_ptr_array_add (folders, g_strdup ("."));
  for (guint i = 0; i < folders->len; i++)
    rt_listing_read_folder (self, folders->pdata[i], collect_cb, &walk);
  for (guint i = 0; i < paths->len; i++)
    {
      RtListedFile file = { .path = g_string_chunk_insert (self->strings, paths->pdata[i]),
                            .flags = RT_FILE_UNTRACKED | RT_FILE_LINKED };

      g_array_append_val (self->files, file);
    }
}

char *
rt_listing_find_code (RtListing *self, const char *path)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Walk walk = { folders, paths };
  const guint most_folders = 200;

  if (!g_str_has_suffix (path, "/"))
    return g_strdup (path);
  g_ptr_array_add (folders, g_strndup (path, strlen (path) - 1));
  for (guint i = 0; i < MIN (folders->len, most_folders); i++)
    {
      rt_listing_read_folder (self, folders->pdata[i], collect_cb, &walk);
      for (guint j = 0; j < paths->len; j++)
        if (rt_path_is_code (paths->pdata[j]))
          return g_strdup (paths->pdata[j]);
      g_ptr_array_set_size (paths, 0);
    }
  return NULL;
}
