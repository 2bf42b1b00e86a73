#include "git/repo/changes.h"

/* ":100644 100644 OLD NEW M" and a path, or for a rename "… R90" and two. */
static RtChange *
parse_entry (GPtrArray *fields, guint *at)
{
  g_auto (GStrv) words = g_strsplit ((char *) fields->pdata[(*at)++] + 1, " ", -1);
  gboolean whole = g_strv_length (words) == 5;
  gboolean renamed = whole && words[4][0] == 'R';
  RtChange *change;

  if (!whole || *at + renamed >= fields->len)
    return NULL;
  change = g_object_new (RT_TYPE_CHANGE, NULL);
  change->old_mode = g_ascii_strtoull (words[0], NULL, 8);
  change->new_mode = g_ascii_strtoull (words[1], NULL, 8);
  change->old_id = g_strdup (words[2]);
  change->old_path = renamed ? g_strdup (fields->pdata[(*at)++]) : NULL;
  change->path = g_strdup (fields->pdata[(*at)++]);
  change->kind = renamed                 ? RT_CHANGE_RENAMED
                 : change->old_mode == 0 ? RT_CHANGE_ADDED
                 : change->new_mode == 0 ? RT_CHANGE_DELETED
                                         : RT_CHANGE_MODIFIED;
  return change;
}

/* "ADDED\tREMOVED\tPATH"; for a rename the path is empty, and two more fields follow. */
static void
parse_counts (GPtrArray *fields, guint *at, GHashTable *by_path, GPtrArray *changes)
{
  g_auto (GStrv) words = g_strsplit (fields->pdata[(*at)++], "\t", 3);
  const char *path = g_strv_length (words) == 3 ? words[2] : "";
  RtChange *change;

  if (*path == '\0' && *at + 1 < fields->len)
    {
      path = fields->pdata[*at + 1];
      *at += 2;
    }
  change = g_hash_table_lookup (by_path, path);
  if (change == NULL || g_strv_length (words) != 3)
    return;
  change->binary = words[0][0] == '-';
  change->added = g_ascii_strtoull (words[0], NULL, 10);
  change->removed = g_ascii_strtoull (words[1], NULL, 10);
  g_ptr_array_add (changes, g_object_ref (change));
  g_hash_table_remove (by_path, path);
}

GPtrArray *
rt_changes_parse (GPtrArray *fields)
{
  g_autoptr (GHashTable) by_path =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  GPtrArray *changes = g_ptr_array_new_with_free_func (g_object_unref);
  guint at = 0;

  while (at < fields->len && *(char *) fields->pdata[at] == ':')
    {
      RtChange *change = parse_entry (fields, &at);

      if (change != NULL)
        g_hash_table_replace (by_path, change->path, change);
    }

  /* A file that was merely touched has an entry, but no counts. */
  while (at < fields->len)
    parse_counts (fields, &at, by_path, changes);
  return changes;
}

GPtrArray *
rt_changes_list (RtScratch *scratch, const RtCheckout *checkout, const char *commit, GError **error)
{
  g_autoptr (GPtrArray) untracked = rt_git_list (
      rt_git_new (checkout->path, "ls-files", "--others", "--exclude-standard", "-z", NULL), error);
  g_autoptr (GPtrArray) fields = NULL;
  RtCommand *diff;

  if (untracked == NULL
      || (untracked->len > 0 && !rt_scratch_copy_index (scratch, checkout->git_dir, error)))
    return NULL;
  diff = rt_git_new (checkout->path, "diff-index", "--raw", "--numstat", "-z", "--find-renames",
                     commit, "--", NULL);
  if (untracked->len > 0)
    {
      rt_git_do (
          rt_scratch_use (scratch, rt_git_new (checkout->path, "add", "--intent-to-add",
                                               "--ignore-errors", "--ignore-removal", ".", NULL)),
          NULL, NULL);
      rt_scratch_use (scratch, diff);
    }
  fields = rt_git_list (diff, error);
  return fields != NULL ? rt_changes_parse (fields) : NULL;
}
