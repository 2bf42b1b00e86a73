#include "git/repo/record.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/store.h"

#include <glib/gi18n.h>

char *
rt_worktrees_path (const char *folder, const char *name)
{
  g_autofree char *home = rt_path_resolve_folder (rt_home (), NULL);

  return g_build_filename (home != NULL ? home : rt_home (), "worktrees", folder, name, NULL);
}

gboolean
rt_make_parents (const char *path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);

  return g_mkdir_with_parents (parent, 0777) == 0
         || rt_fail_errno (error, _ ("Cannot make %s"), parent);
}

char *
rt_record_dup_path (const char *path, const char *file)
{
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA1, path, -1);

  return rt_home_path ("worktrees", ".state", key, file, NULL);
}

JsonObject *
rt_record_load (const char *path, GError **error)
{
  g_autofree char *file = rt_record_dup_path (path, RT_RECORD_FILE);

  return rt_store_load (file, RT_RECORD_FORMAT, error);
}

gboolean
rt_record_save (const char *path, JsonObject *record, GError **error)
{
  g_autofree char *file = rt_record_dup_path (path, RT_RECORD_FILE);

  return rt_make_parents (file, error) && rt_store_save (file, RT_RECORD_FORMAT, record, error);
}

gboolean
rt_record_set_stage (const char *path, JsonObject *record, const char *stage, GError **error)
{
  json_object_set_string_member (record, "stage", stage);
  return rt_record_save (path, record, error);
}
