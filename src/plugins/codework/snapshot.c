/* A snapshot is the folder that a CodeWork plugin runs from: its files in code/, its packages in
 * node_modules/, and RT_SNAPSHOT_FILE. */
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/store.h"
#include "plugins/codework/private.h"

#include <glib/gi18n.h>
#include <stdio.h>

gboolean
rt_snapshot_is_wanted (const char *path, JsonObject *origin)
{
  return rt_json_object (origin, "declared") != NULL
         || rt_json_string_is (origin, "kind", rt_module_source.kind)
         || rt_readers_find (path) == &rt_codework_reader;
}

static gboolean
copy_files (const RtModule *module, const char *target, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < module->files->len; i++)
    {
      g_autoptr (GFile) from =
          g_file_new_build_filename (module->root, module->files->pdata[i], NULL);
      g_autoptr (GFile) to =
          g_file_new_build_filename (target, "code", module->files->pdata[i], NULL);

      if (!rt_file_make_parents (g_file_peek_path (to), error)
          || !g_file_copy (from, to, G_FILE_COPY_NONE, cancellable, NULL, NULL, error))
        return FALSE;
    }
  return TRUE;
}

/* npm's own list has each package's checksum, and so puts them all under the Allow. */
static gboolean
add_packages (RtFetch *fetch, const RtModule *module, const char *target, GError **error)
{
  g_autofree char *installed = NULL;
  g_autofree char *modules = g_build_filename (target, "node_modules", NULL);
  g_autofree char *lock = g_build_filename (modules, ".package-lock.json", NULL);
  g_autofree char *kept_lock = g_build_filename (target, "packages.json", NULL);

  if (json_object_get_size (module->dependencies) == 0)
    return TRUE;
  if ((installed = rt_npm_install (fetch, module->dependencies, error)) == NULL)
    return FALSE;
  return (rename (installed, modules) == 0 && rename (lock, kept_lock) == 0)
         || rt_fail_errno (error, _ ("Cannot create %s"), modules);
}

static gboolean
write_description (const RtModule *module, JsonObject *origin, gboolean is_pending,
                   const char *target, GError **error)
{
  g_autoptr (JsonObject) snapshot =
      rt_snapshot_describe (module, rt_json_string (origin, "location"));
  g_autofree char *path = g_build_filename (target, RT_SNAPSHOT_FILE, NULL);
  g_autofree char *entry = g_build_filename ("code", module->entry, NULL);
  JsonObject *declared = rt_json_object (origin, "declared");

  json_object_set_string_member (snapshot, "entry", entry);
  if (is_pending)
    json_object_set_boolean_member (snapshot, "pending", TRUE);
  if (declared != NULL)
    {
      json_object_set_member (snapshot, "declared", rt_json_of_object (declared));
      json_object_set_string_member (snapshot, "name", rt_json_string (origin, "name"));
    }
  return rt_store_save (path, RT_SNAPSHOT_FORMAT, snapshot, error);
}

static gboolean
deliver (RtFetch *fetch, const RtModule *module, JsonObject *origin, gboolean is_pending,
         GError **error)
{
  g_autofree char *target = rt_fetch_new_path (fetch, error);
  g_autofree char *revision = g_strconcat (module->digest, is_pending ? "-pending" : NULL, NULL);
  g_autoptr (JsonObject) kept = rt_json_copy (origin);

  json_object_set_string_member (kept, "revision", revision);
  /* Unlike other folders, this one can be checked for changed code. */
  if (rt_json_string_is (origin, "kind", rt_folder_source.kind))
    json_object_set_string_member (kept, "kind", rt_module_source.kind);

  return target != NULL && rt_file_make_folder (target, error)
         && copy_files (module, target, fetch->cancellable, error)
         && (is_pending || add_packages (fetch, module, target, error))
         && write_description (module, origin, is_pending, target, error)
         && rt_fetch_add (fetch, target, kept, error);
}

gboolean
rt_snapshot_deliver (RtFetch *fetch, const char *path, JsonObject *origin, GError **error)
{
  g_autoptr (RtModule) module =
      rt_module_gather (path, rt_path_is_within (path, fetch->work) ? fetch->work : NULL, error);

  return module != NULL
         && deliver (fetch, module, origin,
                     rt_json_bool (origin, "offline")
                         && json_object_get_size (module->dependencies) > 0,
                     error);
}

gboolean
rt_snapshot_deliver_unseen (RtFetch *fetch, const char *version, JsonObject *origin, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (JsonObject) package = rt_json_build ("version", rt_json_of_string (version), NULL);
  g_autoptr (JsonObject) dependencies = json_object_new ();
  g_autofree char *digest =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, rt_json_string (origin, "location"), -1);
  RtModule module = {
    .files = files, .package = package, .dependencies = dependencies, .digest = digest
  };

  return deliver (fetch, &module, origin, TRUE, error);
}
