/* Folders on this PC: the owner's, and those that ship with ratchet. */
#include "base/error.h"
#include "base/paths.h"
#include "plugins/codework/spec.h"
#include "plugins/formats/readers.h"
#include "plugins/model/tree.h"
#include "plugins/sources/source.h"

#include <glib/gi18n.h>

static gboolean
claims_folder (const char *text, const char *path)
{
  return TRUE;
}

static gboolean
fetch_folder (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  g_autofree char *folder = NULL;
  g_autofree char *home = rt_path_resolve_folder (rt_home (), NULL);

  if (path == NULL)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Type the folder’s full path, starting with / or ~/"));
  if (!g_file_test (path, G_FILE_TEST_EXISTS) && rt_spec_is_from_registry (text, "")
      && !rt_spec_is_script (text))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("There is no folder %s. For a package from npm, type npm:%s"), path, text);
  if ((folder = rt_path_resolve_folder (path, error)) == NULL)
    return FALSE;
  if (home != NULL && rt_path_is_within (home, folder) && rt_readers_find (folder) != NULL)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s holds ratchet’s own folder. Give the plugin a folder of its own."),
                    folder);
  rt_fetch_report (fetch, _ ("Copying %s"), folder);
  if (rt_fetch_deliver (fetch, folder, rt_origin_new (&rt_folder_source, folder), error))
    return TRUE;
  g_prefix_error (error, "%s: ", folder);
  return FALSE;
}

static char *
describe_folder (JsonObject *origin)
{
  g_autofree char *path = rt_path_abbreviate (rt_json_string (origin, "location"));

  return g_strdup_printf (_ ("Folder %s"), path);
}

const RtSource rt_folder_source = { "folder", claims_folder, fetch_folder, NULL, describe_folder };

/* NULL unless a plugin of that name ships with ratchet. The template's name starts with _. */
static char *
find_suggested (const char *name)
{
  g_autofree char *shipped = rt_data_path ("plugins");
  g_autofree char *folder = g_build_filename (shipped, name, NULL);

  if (!g_ascii_isalnum (*name) || strchr (name, '/') != NULL || rt_readers_find (folder) == NULL)
    return NULL;
  return g_steal_pointer (&folder);
}

GPtrArray *
rt_suggested_read (void)
{
  g_autofree char *shipped = rt_data_path ("plugins");
  g_autoptr (GPtrArray) names = rt_tree_list (shipped, NULL);
  GPtrArray *manifests = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_manifest_unref);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *folder = find_suggested (names->pdata[i]);
      RtManifest *manifest = folder != NULL ? rt_readers_read (folder, NULL) : NULL;

      if (manifest != NULL)
        g_ptr_array_add (manifests, manifest);
    }
  return manifests;
}

static gboolean
claims_suggested (const char *text, const char *path)
{
  g_autofree char *folder = find_suggested (text);

  return folder != NULL && (path == NULL || rt_readers_find (path) == NULL);
}

static gboolean
fetch_suggested (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  g_autofree char *folder = find_suggested (text);

  if (folder == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND, _ ("No plugin “%s” ships with ratchet"), text);
  return rt_fetch_deliver (fetch, folder, rt_origin_new (&rt_suggested_source, text), error);
}

static char *
describe_suggested (JsonObject *origin)
{
  return g_strdup (_ ("Ships with ratchet"));
}

const RtSource rt_suggested_source = { "suggested", claims_suggested, fetch_suggested, NULL,
                                       describe_suggested };
