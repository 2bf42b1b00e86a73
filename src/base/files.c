#include "base/files.h"

#include "base/bytes.h"
#include "base/error.h"
#include "keeper/append.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Before the name of a folder that has stepped aside. */
#define ASIDE_PREFIX ".old~"

/* So that a swap under way is not taken for one that was cut off. */
static GMutex swap_mutex;

void
rt_fd_clear (RtFd *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

char *
rt_file_read (const char *path, gsize limit, gsize *length, GError **error)
{
  g_autofree char *limit_text = NULL;
  struct stat info;
  char *text = NULL;

  if (stat (path, &info) != 0)
    rt_fail_errno (error, _ ("Cannot read %s"), path);
  else if (!S_ISREG (info.st_mode))
    rt_fail (error, RT_ERROR_INVALID, _ ("%s is not a regular file"), path);
  else if ((gsize) info.st_size > limit)
    {
      limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
      rt_fail (error, RT_ERROR_INVALID, _ ("%s is larger than the limit of %s"), path, limit_text);
    }
  else
    g_file_get_contents (path, &text, length, error);
  return text;
}

gboolean
rt_fd_write (int fd, const char *data, gsize length)
{
  for (gssize done = 0; length > 0; data += done, length -= done)
    if ((done = write (fd, data, length)) < 0)
      return FALSE;
  return TRUE;
}

/* g_file_set_contents() would wait for the disk. */
gboolean
rt_file_write (const char *path, const char *text, gssize length, GError **error)
{
  g_autofree char *fresh = g_strconcat (path, ".XXXXXX", NULL);
  int fd = g_mkstemp_full (fresh, O_WRONLY | O_CLOEXEC, 0600);
  gboolean written = fd >= 0 && rt_fd_write (fd, text, length < 0 ? strlen (text) : (gsize) length);

  /* On a network share, only closing tells of a full disk. */
  if (fd >= 0 && close (fd) == 0 && written && rename (fresh, path) == 0)
    return TRUE;
  rt_fail (error, RT_ERROR_FAILED, _ ("Cannot save %s: %s"), path, g_strerror (errno));
  if (fd >= 0)
    unlink (fresh);
  return FALSE;
}

gboolean
rt_file_make_folder (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0700) == 0
         || rt_fail_errno (error, _ ("Cannot create %s"), path);
}

gboolean
rt_file_make_parents (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return rt_file_make_folder (folder, error);
}

gint64
rt_file_append (const char *path, GBytes *lines, GError **error)
{
  g_auto (RtFd) fd = open (path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  gsize length;
  const char *data = g_bytes_get_data (lines, &length);

  if (fd >= 0 && append_lines (fd, data, length) == length)
    return lseek (fd, 0, SEEK_CUR);
  rt_fail_errno (error, _ ("Cannot write to %s"), path);
  return -1;
}

gint64
rt_file_append_line (const char *path, const char *line, GError **error)
{
  g_autoptr (GBytes) whole = rt_bytes_take_line (g_strdup (line));

  return rt_file_append (path, whole, error);
}

static int
remove_cb (const char *path, const struct stat *info, int type, struct FTW *place)
{
  return remove (path) == 0 || errno == ENOENT ? 0 : -1;
}

gboolean
rt_file_remove_tree (const char *path, GError **error)
{
  if (nftw (path, remove_cb, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT)
    return TRUE;
  return rt_fail_errno (error, _ ("Cannot delete %s"), path);
}

gboolean
rt_file_swap (const char *fresh, const char *folder, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&swap_mutex);
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *aside = g_strconcat (parent, "/" ASIDE_PREFIX, name, NULL);
  gboolean stepped_aside = rename (folder, aside) == 0;
  gboolean swapped = (stepped_aside && rename (fresh, folder) == 0)
                     || rt_fail_errno (error, _ ("Cannot replace %s"), folder);

  /* If this fails, the next recovery sees to it. */
  if (stepped_aside)
    rename (aside, swapped ? fresh : folder);
  return swapped;
}

static gboolean
recover_swap (const char *parent, const char *name, GError **error)
{
  g_autofree char *aside = g_build_filename (parent, name, NULL);
  g_autofree char *folder = g_build_filename (parent, name + strlen (ASIDE_PREFIX), NULL);

  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    return rename (aside, folder) == 0 || rt_fail_errno (error, _ ("Cannot create %s"), folder);

  /* The new one is in place, so a leftover is no reason to fail. */
  rt_file_remove_tree (aside, NULL);
  return TRUE;
}

gboolean
rt_file_recover_swaps (const char *parent, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&swap_mutex);
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_prefix (name, ASIDE_PREFIX) && !recover_swap (parent, name, error))
      return FALSE;
  return TRUE;
}
