#include "plugins/catalogs/shelved.h"

#include "base/error.h"
#include "base/files.h"
#include "base/store.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <sys/stat.h>

#define FORMAT 1
#define RECORD "source.json"

/* Where a folder or repo has its catalog. */
static const char *const files[] = {
  "plugin-catalog.json",
  ".claude-plugin/marketplace.json",
  ".agents/plugins/marketplace.json",
  ".github/plugin/marketplace.json",
  "marketplace.json",
};

JsonObject *
rt_shelved_load_record (const char *folder, GError **error)
{
  g_autofree char *path = folder != NULL ? g_build_filename (folder, RECORD, NULL) : NULL;
  g_autoptr (JsonObject) record = path != NULL ? rt_store_load (path, FORMAT, error) : NULL;

  if (record == NULL || rt_json_string (record, "location") != NULL)
    return g_steal_pointer (&record);
  rt_fail (error, RT_ERROR_INVALID, _ ("Its record is damaged. Remove it and add it again."));
  return NULL;
}

gboolean
rt_shelved_save_record (JsonObject *record, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, RECORD, NULL);

  return rt_store_save (path, FORMAT, record, error);
}

char *
rt_shelved_find_root (JsonObject *record, const char *folder)
{
  const char *location = rt_json_string (record, "location");

  if (rt_json_string_is (record, "kind", "git"))
    return g_build_filename (folder, "repo", NULL);
  if (rt_json_string_is (record, "kind", "folder"))
    return g_strdup (location);
  if (!rt_json_string_is (record, "kind", "file"))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *ending = g_strconcat ("/", files[i], NULL);

      if (g_str_has_suffix (location, ending))
        return g_strndup (location, strlen (location) - strlen (ending));
    }
  return g_path_get_dirname (location);
}

static char *
find_file (JsonObject *record, const char *root, GError **error)
{
  if (rt_json_string_is (record, "kind", "file"))
    return g_strdup (rt_json_string (record, "location"));
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    if (rt_tree_has (root, files[i]))
      return rt_tree_resolve (root, files[i], error);
  rt_fail (error, RT_ERROR_NOT_FOUND, _ ("There is no catalog here: no %s, %s or %s"), files[0],
           files[1], files[2]);
  return NULL;
}

static JsonObject *
read_json (JsonObject *record, const char *root, GError **error)
{
  g_autofree char *file = root != NULL ? find_file (record, root, error) : NULL;
  gsize length = 0;
  g_autofree char *text =
      file != NULL ? rt_file_read (file, RT_CATALOG_MAX_BYTES, &length, error) : NULL;
  JsonObject *json = NULL;

  if (root == NULL)
    return rt_json_object (record, "catalog") != NULL
               ? json_object_ref (rt_json_object (record, "catalog"))
               : json_object_new ();
  if (text != NULL && (json = rt_json_parse_object (text, (gssize) length, error)) == NULL)
    g_prefix_error (error, "%s: ", strrchr (file, '/') + 1);
  return json;
}

/* What a catalog calls itself, or else its place, made fit for NAME@CATALOG. */
static char *
choose_name (JsonObject *json, const char *location)
{
  g_autofree char *base = g_path_get_basename (location);
  const char *candidates[] = { rt_json_string (json, "name"), base };

  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] != NULL)
      {
        g_autofree char *name = g_strstrip (g_strdup (candidates[i]));

        if (rt_catalog_is_name (g_strdelimit (name, " ", '-')))
          return g_steal_pointer (&name);
      }
  return g_strdup ("catalog");
}

RtCatalog *
rt_shelved_read (JsonObject *record, const char *folder, const char *name, GError **error)
{
  const char *location = rt_json_string (record, "location");
  g_autofree char *root = rt_shelved_find_root (record, folder);
  g_autoptr (JsonObject) json = read_json (record, root, error);
  g_autofree char *own = choose_name (json, location);
  g_autoptr (RtCatalog) catalog = rt_catalog_new (name != NULL ? name : own, location, root);

  return json != NULL && rt_catalog_parse (catalog, json, error) ? g_steal_pointer (&catalog)
                                                                 : NULL;
}

static void
stamp_file (GString *stamp, const char *folder, const char *file)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  struct stat info;

  if (stat (path, &info) == 0)
    g_string_append_printf (stamp, "%ju %jd.%ld ", (uintmax_t) info.st_ino,
                            (intmax_t) info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
}

char *
rt_shelved_stamp (const char *folder, const char *location)
{
  GString *stamp = g_string_new (NULL);

  stamp_file (stamp, folder, RECORD);
  if (*location == '/')
    stamp_file (stamp, location, NULL);
  for (guint i = 0; *location == '/' && i < G_N_ELEMENTS (files); i++)
    stamp_file (stamp, location, files[i]);
  return g_string_free (stamp, FALSE);
}
