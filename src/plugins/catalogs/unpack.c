/* Links are made last, so no path is ever written through one. */
#include "plugins/catalogs/package.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/model/tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

#define BLOCK 65536

typedef struct
{
  struct archive *archive;
  int folder;
  GCancellable *cancellable;
  GPtrArray *links; /* Each one's name, then its target. */
  guint entries;
  guint files;
  gint64 bytes;
} Unpacking;

static gboolean
fail_damaged (Unpacking *self, GError **error)
{
  const char *cause = archive_error_string (self->archive);
  g_autofree char *shown = rt_text_summarize (cause != NULL ? cause : "", 200);

  return rt_fail (error, RT_ERROR_INVALID, _ ("The package is damaged, or is no ZIP or tar.gz: %s"),
                  shown);
}

static gboolean
fail_write (const char *name, GError **error)
{
  int cause = errno;
  g_autofree char *shown = rt_text_summarize (name, 200);

  errno = cause;
  return rt_fail_errno (error, _ ("Cannot unpack %s"), shown);
}

/* Whether `coming` more bytes would still fit. */
static gboolean
check_room (Unpacking *self, gint64 coming, GError **error)
{
  /* Headers, and folders that are listed again, take time but make no file. */
  gboolean is_endless = self->entries > 2 * RT_TREE_MAX_FILES
                        || archive_filter_bytes (self->archive, 0) > 2 * RT_PACKAGE_MAX_UNPACKED;

  if (is_endless || self->files > RT_TREE_MAX_FILES
      || coming > RT_PACKAGE_MAX_UNPACKED - self->bytes)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("A package can unpack to at most 100,000 files and 512 MiB"));
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static gboolean
check_name (const char *name, GError **error)
{
  g_autofree char *shown = NULL;

  if (!rt_tree_path_climbs (name))
    return TRUE;
  shown = rt_text_summarize (name, 200);
  return rt_fail (error, RT_ERROR_REFUSED, _ ("The package would write outside its folder: %s"),
                  shown);
}

/* Makes each folder in `name` that a slash follows. Packages need not list them. */
static gboolean
make_folders (Unpacking *self, char *name, GError **error)
{
  for (char *slash = strchr (name, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      gboolean made;

      *slash = '\0';
      made = mkdirat (self->folder, name, 0700) == 0;
      *slash = '/';
      if (!made && errno != EEXIST)
        return fail_write (name, error);
      self->files += made;
    }
  return TRUE;
}

/* The size that an entry declares may be a lie, so what really comes is counted. */
static gboolean
write_file (Unpacking *self, const char *name, gboolean runs, GError **error)
{
  g_auto (RtFd) file =
      openat (self->folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, runs ? 0755 : 0644);
  char block[BLOCK];
  la_ssize_t count;

  if (file < 0)
    return fail_write (name, error);
  while ((count = archive_read_data (self->archive, block, sizeof block)) > 0)
    {
      if (!check_room (self, count, error))
        return FALSE;
      self->bytes += count;
      if (!rt_fd_write (file, block, count))
        return fail_write (name, error);
    }
  return count == 0 || fail_damaged (self, error);
}

static gboolean
unpack_entry (Unpacking *self, struct archive_entry *entry, GError **error)
{
  mode_t type = archive_entry_filetype (entry);
  const char *written = archive_entry_pathname (entry);
  g_autofree char *name = NULL;
  g_autofree char *shown = NULL;

  if (written == NULL)
    return fail_damaged (self, error);

  self->entries++;

  /* A folder counts when it is made. */
  self->files += type != AE_IFDIR;
  name = g_strconcat (written, type == AE_IFDIR ? "/" : "", NULL);
  if (!check_name (name, error) || !make_folders (self, name, error)
      || !check_room (self, archive_entry_size (entry), error))
    return FALSE;
  if (type == AE_IFREG && archive_entry_hardlink (entry) == NULL)
    return write_file (self, name, (archive_entry_perm (entry) & 0111) != 0, error);
  if (type == AE_IFLNK && archive_entry_symlink (entry) != NULL)
    {
      self->bytes += strlen (name) + strlen (archive_entry_symlink (entry));
      g_ptr_array_add (self->links, g_steal_pointer (&name));
      g_ptr_array_add (self->links, g_strdup (archive_entry_symlink (entry)));
      return TRUE;
    }
  shown = rt_text_summarize (name, 200);
  return type == AE_IFDIR
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("%s in the package is no file, folder or symbolic link"), shown);
}

static gboolean
unpack_all (Unpacking *self, const char *file, GError **error)
{
  struct archive_entry *entry;
  int status;

  /* A ZIP has its run bits at its end. */
  archive_read_support_format_zip_seekable (self->archive);
  archive_read_support_format_tar (self->archive);
  archive_read_support_filter_gzip (self->archive);
  if (archive_read_open_filename (self->archive, file, BLOCK) != ARCHIVE_OK)
    return fail_damaged (self, error);
  while ((status = archive_read_next_header (self->archive, &entry)) != ARCHIVE_EOF)
    if (!(status >= ARCHIVE_WARN ? unpack_entry (self, entry, error) : fail_damaged (self, error)))
      return FALSE;
  for (guint i = 0; i < self->links->len; i += 2)
    if (symlinkat (self->links->pdata[i + 1], self->folder, self->links->pdata[i]) != 0)
      return fail_write (self->links->pdata[i], error);
  return TRUE;
}

gboolean
rt_package_extract (const char *file, const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);
  g_auto (RtFd) opened = -1;
  Unpacking self;
  locale_t utf8;
  locale_t previous;
  gboolean unpacked;

  if (!rt_file_make_folder (folder, error))
    return FALSE;
  if ((opened = open (folder, O_DIRECTORY | O_CLOEXEC)) < 0)
    return fail_write (folder, error);

  /* libarchive converts names to the locale's encoding, and loses those that it cannot. */
  utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0);
  previous = uselocale (utf8);
  self = (Unpacking){ archive_read_new (), opened, cancellable, links };
  unpacked = unpack_all (&self, file, error);
  archive_read_free (self.archive);
  uselocale (previous);
  g_clear_pointer (&utf8, freelocale);
  return unpacked;
}
