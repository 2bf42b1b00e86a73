/* NAME@CATALOG. The origin's "revision" is the digest, commit or npm version that updates go by. */
#include "plugins/sources/source.h"

#include "base/error.h"
#include "base/text.h"
#include "plugins/catalogs/folder.h"
#include "plugins/catalogs/package.h"
#include "plugins/catalogs/shelf.h"
#include "plugins/model/tree.h"
#include "plugins/sources/git.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

static JsonObject *
describe_origin (const RtCatalogEntry *entry, const char *revision)
{
  JsonObject *origin = rt_origin_new (&rt_catalog_source, entry->catalog->location);

  json_object_set_string_member (origin, "catalog", entry->catalog->name);
  json_object_set_string_member (origin, "entry", entry->name);
  json_object_set_member (origin, "revision", rt_json_of_string (revision));
  return origin;
}

static gboolean
deliver (RtFetch *fetch, const RtCatalogEntry *entry, const char *folder, const char *revision,
         GError **error)
{
  g_autoptr (JsonObject) definition = rt_json_copy (entry->definition);
  g_autofree char *version = g_strndup (revision, RT_REVISION_SHOWN);
  gboolean delivered;

  if (rt_text_is_blank (rt_json_string (definition, "version")))
    json_object_set_string_member (definition, "version", version);
  fetch->entry = definition;
  delivered = rt_fetch_deliver (fetch, folder, describe_origin (entry, revision), error);
  fetch->entry = NULL;
  return delivered;
}

/* It stays the catalog's plugin, so updates follow the entry. */
static gboolean
fetch_npm (RtFetch *fetch, const RtCatalogEntry *entry, GError **error)
{
  g_autoptr (JsonObject) package = NULL;
  gboolean delivered;

  fetch->entry = entry->definition;
  delivered = rt_sources_fetch (fetch, "npm", entry->link, NULL, error);
  fetch->entry = NULL;
  if (delivered)
    {
      RtFetched *fetched = rt_fetch_get_last (fetch);

      package = rt_tree_read_object (fetched->folder, "package.json", NULL);
      json_object_unref (fetched->origin);
      fetched->origin = describe_origin (entry, rt_json_string (package, "version"));
    }
  return delivered;
}

static GInputStream *
open_file (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return G_INPUT_STREAM (g_file_read (file, NULL, error));
  rt_fail (error, RT_ERROR_INVALID, _ ("%s is not a file"), path);
  return NULL;
}

/* By its own files and entry, so that a commit to another plugin of the repo is no update. */
static gboolean
fetch_folder (RtFetch *fetch, const RtCatalogEntry *entry, const char *installed, GError **error)
{
  g_autoptr (GRWLockReaderLocker) held = rt_shelf_hold ();
  g_autofree char *definition = rt_json_print_object (entry->definition, FALSE);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (RtCatalogFolder) found = NULL;
  g_autofree char *folder = NULL;

  rt_fetch_report (fetch, _ ("Copying %s"), entry->name);
  g_checksum_update (sum, (guchar *) definition, -1);
  found =
      rt_catalog_folder_read (entry->catalog->root, entry->path, sum, fetch->cancellable, error);
  if (found == NULL || g_strcmp0 (g_checksum_get_string (sum), installed) == 0)
    return found != NULL;
  folder = rt_catalog_folder_gather (found, fetch, error);
  return folder != NULL && deliver (fetch, entry, folder, g_checksum_get_string (sum), error);
}

static gboolean
fetch_repo (RtFetch *fetch, const RtCatalogEntry *entry, GError **error)
{
  g_autofree char *repo = rt_fetch_new_path (fetch, error);
  g_autofree char *commit = NULL;
  g_autofree char *folder = NULL;

  if (repo == NULL)
    return FALSE;
  rt_fetch_report (fetch, _ ("Cloning %s"), entry->link);
  commit = rt_repo_download (entry->link, entry->ref, entry->pin, repo, fetch->cancellable, error);
  folder = commit != NULL ? rt_tree_resolve (repo, entry->path != NULL ? entry->path : ".", error)
                          : NULL;
  return folder != NULL && deliver (fetch, entry, folder, commit, error);
}

/* One on this PC is copied too, so that what is unpacked is what was checked. */
static gboolean
download_package (RtFetch *fetch, const RtCatalogEntry *entry, const char *path, GChecksum *sum,
                  GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *original = NULL;
  g_autoptr (GInputStream) from = NULL;
  g_autoptr (GFileOutputStream) to = NULL;

  rt_fetch_report (fetch, _ ("Fetching %s"), entry->link != NULL ? entry->link : entry->path);
  if (entry->link != NULL)
    from = rt_web_open (entry->link, fetch->cancellable, error);
  else if ((original = rt_tree_resolve (entry->catalog->root, entry->path, error)) != NULL)
    from = open_file (original, error);
  to = from != NULL ? g_file_create (file, G_FILE_CREATE_PRIVATE, NULL, error) : NULL;
  if (to == NULL
      || !rt_web_copy (from, G_OUTPUT_STREAM (to), RT_PACKAGE_MAX_BYTES, sum, fetch->cancellable,
                       error))
    return FALSE;
  return entry->pin == NULL || g_str_equal (entry->pin, g_checksum_get_string (sum))
         || rt_fail (error, RT_ERROR_REFUSED,
                     _ ("The package does not match the SHA-256 digest in its catalog, so it was "
                        "not unpacked. Try again later, or tell the catalog’s publisher."));
}

/* The plugin is at the top, or in the only folder there. */
static char *
find_top (const char *unpacked, GError **error)
{
  static const char *const parts[] = { "skills", "commands", "agents", "hooks", NULL };
  g_autoptr (GPtrArray) names = rt_tree_list (unpacked, error);
  g_autofree char *only = NULL;
  guint index;

  if (names == NULL)
    return NULL;
  if (g_ptr_array_find_with_equal_func (names, "__MACOSX", g_str_equal, &index))
    g_ptr_array_remove_index (names, index);
  if (names->len != 1 || *(char *) names->pdata[0] == '.'
      || g_strv_contains (parts, names->pdata[0]))
    return g_strdup (unpacked);
  only = rt_tree_resolve (unpacked, names->pdata[0], error);
  return only == NULL || g_file_test (only, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&only)
                                                                : g_strdup (unpacked);
}

static gboolean
fetch_package (RtFetch *fetch, const RtCatalogEntry *entry, GError **error)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *file = rt_fetch_new_path (fetch, error);
  g_autofree char *unpacked = file != NULL ? rt_fetch_new_path (fetch, error) : NULL;
  g_autofree char *named = NULL;
  g_autofree char *folder = NULL;

  if (unpacked == NULL || !download_package (fetch, entry, file, sum, error))
    return FALSE;
  rt_fetch_report (fetch, _ ("Unpacking %s"), entry->name);
  if (!rt_package_unpack (file, unpacked, fetch->cancellable, error))
    return FALSE;

  /* A plugin may itself be called "skills". */
  named = g_build_filename (entry->name, "plugin.json", NULL);
  folder = rt_tree_has (unpacked, named) ? rt_tree_resolve (unpacked, entry->name, error)
                                         : find_top (unpacked, error);
  return folder != NULL && deliver (fetch, entry, folder, g_checksum_get_string (sum), error);
}

/* Delivers nothing if it can tell that the revision is the `installed` one, which may be NULL. */
static gboolean
fetch_entry (RtFetch *fetch, RtCatalog *catalog, const char *name, const char *installed,
             GError **error)
{
  const RtCatalogEntry *entry = rt_catalog_find (catalog, name);

  if (entry == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("%s lists no plugin “%s”. “ratchet catalog search” shows what it has."),
                    catalog->name, name);
  if (entry->kind == RT_ENTRY_UNSUPPORTED)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s cannot be installed: %s"), name,
                    entry->unsupported);
  if (installed != NULL && g_strcmp0 (entry->pin, installed) == 0)
    return TRUE;
  if (entry->kind == RT_ENTRY_NPM)
    return fetch_npm (fetch, entry, error);
  if (entry->kind == RT_ENTRY_FOLDER)
    return fetch_folder (fetch, entry, installed, error);
  return entry->kind == RT_ENTRY_GIT ? fetch_repo (fetch, entry, error)
                                     : fetch_package (fetch, entry, error);
}

static gboolean
claims (const char *text, const char *path)
{
  g_auto (GStrv) names = g_strsplit (text, "@", 2);

  return g_strv_length (names) == 2 && rt_catalog_is_name (names[0])
         && rt_catalog_is_name (names[1])
         && (path == NULL || !g_file_test (path, G_FILE_TEST_EXISTS));
}

static gboolean
fetch_named (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  g_auto (GStrv) names = g_strsplit (text, "@", 2);
  g_autoptr (RtCatalog) catalog = NULL;

  if (!claims (text, NULL))
    return rt_fail (error, RT_ERROR_USAGE, _ ("Name the plugin as NAME@CATALOG"));

  /* Publishers replace packages in place, and an old digest would refuse the new one. Without a
   * network, the stored catalog may still do. */
  rt_fetch_report (fetch, _ ("Reading the catalog %s"), names[1]);
  rt_shelf_refresh (names[1], fetch->cancellable, NULL);
  catalog = rt_shelf_read (names[1], error);
  return catalog != NULL && fetch_entry (fetch, catalog, names[0], NULL, error);
}

static gboolean
fetch_update (RtFetch *fetch, JsonObject *origin, GError **error)
{
  const char *name = rt_json_string (origin, "catalog");
  g_autoptr (RtCatalog) catalog = name != NULL && rt_shelf_refresh (name, fetch->cancellable, error)
                                      ? rt_shelf_read (name, error)
                                      : NULL;

  if (name == NULL)
    return TRUE;
  if (catalog != NULL && !rt_json_string_is (origin, "location", catalog->location))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("The catalog %s is now another one than it came from. Remove the plugin and "
                       "add it again to follow that."),
                    name);
  return catalog != NULL
         && fetch_entry (fetch, catalog, rt_json_string (origin, "entry"),
                         rt_json_string (origin, "revision"), error);
}

static char *
describe (JsonObject *origin)
{
  return g_strdup_printf (_ ("Catalog %s, %s"), rt_json_string (origin, "catalog"),
                          rt_json_string (origin, "location"));
}

const RtSource rt_catalog_source = { "catalog", claims, fetch_named, fetch_update, describe };
