#include "plugins/catalogs/folder.h"

#include "base/error.h"
#include "base/paths.h"
#include "plugins/model/tree.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

struct _RtCatalogFolder
{
  char *root;
  char *folder;
  GPtrArray *shared; /* The paths of its links to the rest of the catalog. */
  GChecksum *sum;
  GCancellable *cancellable;
  RtTreeSize size;
};

void
rt_catalog_folder_free (RtCatalogFolder *self)
{
  g_free (self->root);
  g_free (self->folder);
  g_ptr_array_unref (self->shared);
  g_free (self);
}

/* Where the link at `path` leads, if that is another part of the catalog. */
static char *
find_shared (RtCatalogFolder *self, const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *inner = NULL;

  if (real == NULL || !rt_path_is_within (path, self->folder)
      || !rt_path_is_within (real, self->root) || rt_path_is_within (real, self->folder)
      || rt_path_is_within (self->folder, real))
    return NULL;
  inner = g_strconcat (real + strlen (self->root), "/", NULL);
  return strstr (inner, "/.git/") == NULL ? g_steal_pointer (&real) : NULL;
}

static gboolean
digest_file (RtCatalogFolder *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) content = g_file_read (file, self->cancellable, error);

  return content != NULL
         && rt_web_copy (G_INPUT_STREAM (content), NULL, RT_TREE_MAX_BYTES, self->sum,
                         self->cancellable, error);
}

static gboolean
digest (RtCatalogFolder *self, const char *path, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = NULL;
  g_autofree char *target = NULL;
  g_autofree char *shared = NULL;
  g_autofree char *head = NULL;
  struct stat info;

  if (lstat (path, &info) != 0)
    return rt_fail_errno (error, _ ("Cannot read %s"), path);
  if (!rt_tree_count (&self->size, info.st_size, error))
    return FALSE;
  target = S_ISLNK (info.st_mode) ? g_file_read_link (path, NULL) : g_strdup ("");
  head = g_strdup_printf ("%s/%o/%jd/%s", name, info.st_mode & (S_IFMT | S_IXUSR),
                          (intmax_t) (S_ISREG (info.st_mode) ? info.st_size : 0), target);
  g_checksum_update (self->sum, (guchar *) head, (gssize) strlen (head) + 1);
  if (S_ISLNK (info.st_mode) && (shared = find_shared (self, path)) != NULL)
    {
      g_ptr_array_add (self->shared, g_strdup (path));
      return digest (self, shared, name, error);
    }
  if (!S_ISDIR (info.st_mode))
    return !S_ISREG (info.st_mode) || digest_file (self, path, error);
  names = rt_tree_list (path, error);
  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);

      if (!g_str_equal (names->pdata[i], ".git") && !digest (self, child, names->pdata[i], error))
        return FALSE;
    }
  g_checksum_update (self->sum, (guchar *) "/", 1);
  return names != NULL;
}

RtCatalogFolder *
rt_catalog_folder_read (const char *root, const char *path, GChecksum *sum,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (RtCatalogFolder) self = g_new0 (RtCatalogFolder, 1);

  *self = (RtCatalogFolder){ realpath (root, NULL), rt_tree_resolve (root, path, error),
                             g_ptr_array_new_with_free_func (g_free), sum, cancellable };
  return self->folder != NULL && digest (self, self->folder, "", error) ? g_steal_pointer (&self)
                                                                        : NULL;
}

static gboolean
copy_content (RtCatalogFolder *self, const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);

  if (g_file_test (from, G_FILE_TEST_IS_DIR))
    return rt_tree_copy (&(RtTreeCopy){ .root = from, .cancellable = self->cancellable }, from, to,
                         error);
  return !g_file_test (from, G_FILE_TEST_IS_REGULAR)
         || g_file_copy (source, target, G_FILE_COPY_NONE, self->cancellable, NULL, NULL, error);
}

char *
rt_catalog_folder_gather (RtCatalogFolder *self, RtFetch *fetch, GError **error)
{
  g_autofree char *copy = NULL;

  if (self->shared->len == 0)
    return g_strdup (self->folder);
  if ((copy = rt_fetch_new_path (fetch, error)) == NULL
      || !copy_content (self, self->folder, copy, error))
    return NULL;
  for (guint i = 0; i < self->shared->len; i++)
    {
      const char *path = self->shared->pdata[i];
      g_autofree char *from = find_shared (self, path);
      g_autofree char *to = g_strconcat (copy, path + strlen (self->folder), NULL);

      if (from != NULL && !copy_content (self, from, to, error))
        return NULL;
    }
  return g_steal_pointer (&copy);
}
