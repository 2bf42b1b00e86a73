#include "git/repo/fresh.h"

#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* By an index's path, the version of it whose files were found unchanged. */
static GData *checked;

/* Gives its path, or NULL. */
static char *
copy_later (int index, const struct stat *status)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new_from_fd (index, FALSE, NULL);
  g_autofree char *path = NULL;
  g_auto (RtFd) copy = file != NULL ? g_file_open_tmp ("ratchet-index-XXXXXX", &path, NULL) : -1;

  if (copy < 0)
    return NULL;
  if (rt_fd_write (copy, g_mapped_file_get_contents (file), g_mapped_file_get_length (file))
      && futimens (copy, (struct timespec[]){ status->st_atim, { status->st_mtime + 1 } }) == 0)
    return g_steal_pointer (&path);
  unlink (path);
  return NULL;
}

/* Only the second reading shows a change that was made within the index's own second. */
static gboolean
are_all_later (const RtCheckout *checkout, GPtrArray *files, time_t second)
{
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = g_build_filename (checkout->path, files->pdata[i], NULL);
      struct stat status;

      if (lstat (path, &status) == 0 && status.st_mtime <= second)
        return FALSE;
    }
  return TRUE;
}

static gpointer
dup_cb (gpointer text, gpointer unused)
{
  return g_strdup (text);
}

GPtrArray *
rt_fresh_list_uncommitted (const RtCheckout *checkout, GError **error)
{
  g_autofree char *path = g_build_filename (checkout->git_dir, "index", NULL);
  GQuark key = g_quark_from_string (path);
  g_autofree char *known = g_datalist_id_dup_data (&checked, key, dup_cb, NULL);
  g_auto (RtFd) index = open (path, O_RDONLY | O_CLOEXEC);
  struct stat status = { 0 };
  gboolean settled = fstat (index, &status) == 0 && time (NULL) > status.st_mtime + 1;
  g_autofree char *version = g_strdup_printf ("%" G_GINT64_FORMAT ".%ld", (gint64) status.st_ctime,
                                              status.st_ctim.tv_nsec);
  g_autofree char *copy = g_strcmp0 (known, version) == 0 ? copy_later (index, &status) : NULL;
  GPtrArray *files = rt_checkout_list_against (checkout, copy, TRUE, error);

  if (copy != NULL)
    unlink (copy);
  else if (settled && files != NULL && are_all_later (checkout, files, status.st_mtime))
    g_datalist_id_set_data_full (&checked, key, g_steal_pointer (&version), g_free);
  return files;
}
