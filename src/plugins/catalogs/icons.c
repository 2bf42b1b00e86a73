#include "plugins/catalogs/icons.h"

#include "base/files.h"
#include "base/paths.h"
#include "plugins/model/tree.h"
#include "plugins/sources/web.h"

#define MAX_ICON_BYTES ((gsize) 1 << 20)

static char *
name_folder (const char *catalog)
{
  return rt_home_path ("catalogs", ".icons", catalog, NULL);
}

static char *
download_icon (const RtCatalogEntry *entry, const char *link, GCancellable *cancellable)
{
  g_autofree char *folder = name_folder (entry->catalog->name);
  g_autofree char *id = g_strconcat (link, " ", entry->pin, NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, id, -1);
  g_autofree char *file = g_build_filename (folder, name, NULL);
  g_autoptr (GInputStream) body = NULL;
  g_autoptr (GBytes) icon = NULL;

  if (g_file_test (file, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&file);
  body = rt_web_open (link, cancellable, NULL);
  icon = body != NULL ? rt_web_read (body, MAX_ICON_BYTES, cancellable, NULL) : NULL;
  if (icon == NULL || g_bytes_get_size (icon) == 0 || !rt_file_make_folder (folder, NULL)
      || !rt_file_write (file, g_bytes_get_data (icon, NULL), (gssize) g_bytes_get_size (icon),
                         NULL))
    return NULL;
  return g_steal_pointer (&file);
}

char *
rt_catalog_icon_fetch (const RtCatalogEntry *entry, GCancellable *cancellable)
{
  g_autofree char *link = NULL;
  g_autofree char *path = NULL;

  if (entry->icon == NULL || !rt_catalog_locate (entry->catalog, entry->icon, &link, &path, NULL))
    return NULL;
  return link != NULL ? download_icon (entry, link, cancellable)
                      : rt_tree_resolve (entry->catalog->root, path, NULL);
}

gboolean
rt_catalog_icons_remove (const char *catalog, GError **error)
{
  g_autofree char *folder = name_folder (catalog);

  return rt_file_remove_tree (folder, error);
}
