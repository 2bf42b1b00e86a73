#include "git/repo/record.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/store.h"

char *
rt_worktrees_path (const char *folder, const char *name)
{
  return rt_home_path ("worktrees", folder, name, NULL);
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

  return rt_file_make_parents (file, error)
         && rt_store_save (file, RT_RECORD_FORMAT, record, error);
}

gboolean
rt_record_set_stage (const char *path, JsonObject *record, const char *stage, GError **error)
{
  json_object_set_string_member (record, "stage", stage);
  return rt_record_save (path, record, error);
}
