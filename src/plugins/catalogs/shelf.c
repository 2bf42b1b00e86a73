#include "plugins/catalogs/shelf.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "plugins/catalogs/icons.h"
#include "plugins/catalogs/shelved.h"
#include "plugins/model/tree.h"
#include "plugins/sources/git.h"
#include "plugins/sources/source.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>

#define ABANDONED_SECONDS (24 * 60 * 60)

static GRWLock lock;

GRWLockReaderLocker *
rt_shelf_hold (void)
{
  return g_rw_lock_reader_locker_new (&lock);
}

static char *
find_folder (const char *name, GError **error)
{
  g_autofree char *shelf = rt_home_path ("catalogs", NULL);
  g_autofree char *folder = rt_home_path ("catalogs", name, NULL);

  if (!rt_file_recover_swaps (shelf, error))
    return NULL;
  if (rt_catalog_is_name (name) && g_file_test (folder, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&folder);
  rt_fail (error, RT_ERROR_NOT_FOUND,
           _ ("No catalog “%s” has been added. “ratchet catalog list” shows those that have."),
           name);
  return NULL;
}

RtCatalog *
rt_shelf_read (const char *name, GError **error)
{
  g_autoptr (GRWLockReaderLocker) held = rt_shelf_hold ();
  g_autofree char *folder = find_folder (name, error);
  g_autoptr (JsonObject) record = rt_shelved_load_record (folder, error);

  return record != NULL ? rt_shelved_read (record, folder, name, error) : NULL;
}

static RtCatalog *
read_listed (const char *name, GPtrArray *known)
{
  g_autofree char *folder = rt_home_path ("catalogs", name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) record = NULL;
  const char *location;
  char *stamp;
  RtCatalog *catalog;

  for (guint i = 0; i < known->len; i++)
    {
      RtCatalog *old = known->pdata[i];
      g_autofree char *now =
          g_str_equal (old->name, name) ? rt_shelved_stamp (folder, old->location) : NULL;

      if (g_strcmp0 (now, old->stamp) == 0)
        return rt_catalog_ref (old);
    }
  record = rt_shelved_load_record (folder, &error);
  location = record != NULL ? rt_json_string (record, "location") : "";
  stamp = rt_shelved_stamp (folder, location);
  catalog = record != NULL ? rt_shelved_read (record, folder, name, &error) : NULL;
  if (catalog == NULL)
    {
      catalog = rt_catalog_new (name, location, NULL);
      g_ptr_array_add (catalog->problems, rt_text_summarize (error->message, 600));
    }
  catalog->stamp = stamp;
  return catalog;
}

/* A crash can leave a download behind. */
static void
sweep_work (const char *name)
{
  g_autofree char *path = rt_home_path ("catalogs", name, NULL);
  struct stat info;

  if (lstat (path, &info) == 0 && time (NULL) - info.st_ctime > ABANDONED_SECONDS)
    rt_file_remove_tree (path, NULL);
}

GPtrArray *
rt_shelf_read_all (GPtrArray *known)
{
  g_autoptr (GRWLockReaderLocker) held = rt_shelf_hold ();
  g_autofree char *folder = rt_home_path ("catalogs", NULL);
  g_autoptr (GPtrArray) names = NULL;
  GPtrArray *catalogs = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_catalog_unref);

  rt_file_recover_swaps (folder, NULL);
  names = rt_tree_list (folder, NULL);
  for (guint i = 0; names != NULL && i < names->len; i++)
    if (rt_catalog_is_name (names->pdata[i]))
      g_ptr_array_add (catalogs, read_listed (names->pdata[i], known));
    else if (g_str_has_prefix (names->pdata[i], ".work-"))
      sweep_work (names->pdata[i]);
  return catalogs;
}

static char *
name_work (void)
{
  g_autofree char *id = rt_text_random_hex (12);
  g_autofree char *name = g_strconcat (".work-", id, NULL);

  return rt_home_path ("catalogs", name, NULL);
}

/* Adds to `record` and `work` what has to come from the network. */
static gboolean
download (JsonObject *record, const char *work, GCancellable *cancellable, GError **error)
{
  const char *location = rt_json_string (record, "location");
  g_autofree char *root = rt_shelved_find_root (record, work);
  g_autofree char *commit = NULL;
  g_autoptr (GInputStream) body = NULL;
  JsonObject *json;

  if (rt_json_string_is (record, "kind", "git"))
    {
      commit = rt_repo_download (location, NULL, NULL, root, cancellable, error);
      json_object_set_member (record, "commit", rt_json_of_string (commit));
      return commit != NULL;
    }
  if (root != NULL)
    return TRUE;
  body = rt_web_open (location, cancellable, error);
  json = body != NULL ? rt_web_read_object (body, RT_CATALOG_MAX_BYTES, cancellable, error) : NULL;
  if (json != NULL)
    json_object_set_object_member (record, "catalog", json);
  return json != NULL;
}

static gboolean
put_in_place (const char *work, const char *name, gboolean replace, GError **error)
{
  g_autoptr (GRWLockWriterLocker) held = g_rw_lock_writer_locker_new (&lock);
  g_autofree char *folder = rt_home_path ("catalogs", name, NULL);

  if (!replace && g_file_test (folder, G_FILE_TEST_EXISTS))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("A catalog named %s has been added already. Remove it first, or give this "
                       "one another name with “ratchet catalog add --name”."),
                    name);
  if (replace)
    return rt_file_swap (work, folder, error);
  return rename (work, folder) == 0 || rt_fail_errno (error, _ ("Cannot create %s"), folder);
}

/* It is put in place once it has been read. Gives its name. */
static char *
fetch (JsonObject *record, const char *name, gboolean replace, GCancellable *cancellable,
       GError **error)
{
  g_autofree char *work = name_work ();
  g_autoptr (RtCatalog) catalog =
      rt_file_make_folder (work, error) && download (record, work, cancellable, error)
          ? rt_shelved_read (record, work, name, error)
          : NULL;
  gboolean placed = catalog != NULL && rt_shelved_save_record (record, work, error)
                    && !g_cancellable_set_error_if_cancelled (cancellable, error)
                    && put_in_place (work, catalog->name, replace, error);

  rt_file_remove_tree (work, NULL);
  return placed ? g_strdup (catalog->name) : NULL;
}

static const char *
choose_kind (const char *text, const char *path, GError **error)
{
  if (g_regex_match_simple ("^(http://|https://.*\\.json([?#].*)?$)", text, 0, 0))
    return "link";
  if (rt_git_source.claims (text, path))
    return "git";
  if (path != NULL && *text != '\0' && g_file_test (path, G_FILE_TEST_EXISTS))
    return g_file_test (path, G_FILE_TEST_IS_DIR) ? "folder" : "file";
  rt_fail (error, RT_ERROR_USAGE,
           _ ("There is no “%s”. Give a link to a catalog’s .json file, a git link, or the full "
              "path of a folder."),
           text);
  return NULL;
}

char *
rt_shelf_add (const char *source, const char *cwd, const char *name, GCancellable *cancellable,
              GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (source));
  g_autofree char *path = rt_sources_make_absolute (text, cwd);
  const char *kind = choose_kind (text, path, error);
  gboolean is_remote = g_strcmp0 (kind, "link") == 0 || g_strcmp0 (kind, "git") == 0;
  g_autoptr (JsonObject) record = NULL;

  if (kind == NULL)
    return NULL;
  if (name != NULL && !rt_catalog_is_name (name))
    {
      rt_fail (error, RT_ERROR_USAGE,
               _ ("A catalog’s name is 1 to 100 letters, digits, dots, dashes and underscores"));
      return NULL;
    }
  record = rt_json_build ("kind", rt_json_of_string (kind), "location",
                          rt_json_of_string (is_remote ? text : path), NULL);
  return fetch (record, name, FALSE, cancellable, error);
}

gboolean
rt_shelf_refresh (const char *name, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = find_folder (name, error);
  g_autoptr (JsonObject) record = rt_shelved_load_record (folder, error);
  const char *commit = rt_json_string (record, "commit");
  g_autofree char *fetched = NULL;

  if (record == NULL)
    return FALSE;
  if (commit != NULL && rt_repo_is_at (rt_json_string (record, "location"), commit, cancellable))
    return TRUE;
  fetched = fetch (record, name, TRUE, cancellable, error);
  return fetched != NULL;
}

gboolean
rt_shelf_remove (const char *name, GError **error)
{
  g_autoptr (GRWLockWriterLocker) held = g_rw_lock_writer_locker_new (&lock);
  g_autofree char *folder = find_folder (name, error);
  g_autofree char *work = name_work ();

  if (folder == NULL)
    return FALSE;
  if (rename (folder, work) != 0)
    return rt_fail_errno (error, _ ("Cannot delete %s"), folder);
  return rt_file_remove_tree (work, error) && rt_catalog_icons_remove (name, error);
}
