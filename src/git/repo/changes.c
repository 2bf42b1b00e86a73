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

static RtCommand *
new_diff (const RtCheckout *checkout, const char *verb, const char *from, const char *to)
{
  return rt_git_new (checkout->path, verb, "-r", "--raw", "--numstat", "-z", "--find-renames", from,
                     to, NULL);
}

static GPtrArray *
run_diff (RtCommand *diff, GError **error)
{
  g_autoptr (GPtrArray) fields = rt_git_list (diff, error);

  return fields != NULL ? rt_changes_parse (fields) : NULL;
}

GPtrArray *
rt_changes_list_committed (const RtCheckout *checkout, const char *commit, GError **error)
{
  return run_diff (new_diff (checkout, "diff-tree", commit, checkout->head), error);
}

/* Compares the untracked files with the deleted ones, which they may be under a new name. */
static GPtrArray *
diff_untracked (RtScratch *scratch, const RtCheckout *checkout, GPtrArray *deleted,
                GPtrArray *untracked, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *tree = NULL;

  /* An entry with no times makes git read the file, so any id will do. */
  for (guint i = 0; i < untracked->len; i++)
    {
      char *path = untracked->pdata[i];
      gboolean is_repo = g_str_has_suffix (path, "/");

      path[strlen (path) - is_repo] = '\0';
      g_ptr_array_add (entries, rt_scratch_new_entry (is_repo ? RT_MODE_SUBMODULE : RT_MODE_FILE,
                                                      checkout->head, path));
    }
  if (rt_scratch_set_index (scratch, checkout->path, deleted, error))
    tree = rt_git_read (
        rt_scratch_use (scratch, rt_git_new (checkout->path, "write-tree", "--missing-ok", NULL)),
        NULL, error);
  if (tree == NULL || !rt_scratch_set_index (scratch, checkout->path, entries, error))
    return NULL;
  return run_diff (rt_scratch_use (scratch, new_diff (checkout, "diff-index", tree, "--")), error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(RtChange **) a)->path, (*(RtChange **) b)->path);
}

static GPtrArray *
add_untracked (RtScratch *scratch, const RtCheckout *checkout, GPtrArray *tracked,
               GPtrArray *untracked, GError **error)
{
  g_autoptr (GPtrArray) deleted = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *changes;

  for (guint i = 0; i < tracked->len; i++)
    {
      RtChange *change = tracked->pdata[i];

      if (change->kind == RT_CHANGE_DELETED)
        g_ptr_array_add (deleted,
                         rt_scratch_new_entry (change->old_mode, change->old_id, change->path));
    }
  changes = diff_untracked (scratch, checkout, deleted, untracked, error);
  if (changes == NULL)
    return NULL;
  for (guint i = 0; i < tracked->len; i++)
    if (RT_CHANGE (tracked->pdata[i])->kind != RT_CHANGE_DELETED)
      g_ptr_array_add (changes, g_object_ref (tracked->pdata[i]));
  g_ptr_array_sort (changes, compare_paths);
  return changes;
}

typedef struct
{
  const char *folder;
  GError *error;
} Walk;

static gpointer
walk_thread (gpointer data)
{
  Walk *walk = data;

  return rt_git_list (
      rt_git_new (walk->folder, "ls-files", "--others", "--exclude-standard", "-z", NULL),
      &walk->error);
}

GPtrArray *
rt_changes_list (RtScratch *scratch, const RtCheckout *checkout, const char *commit, GError **error)
{
  /* Each of the two goes through the whole checkout, so they run side by side. */
  Walk walk = { checkout->path };
  GThread *walker = g_thread_new ("untracked", walk_thread, &walk);
  g_autoptr (GPtrArray) tracked = run_diff (new_diff (checkout, "diff-index", commit, "--"), error);
  g_autoptr (GPtrArray) untracked = g_thread_join (walker);
  g_autoptr (GError) walk_error = walk.error;

  if (tracked != NULL && untracked == NULL)
    g_propagate_error (error, g_steal_pointer (&walk_error));
  if (tracked == NULL || untracked == NULL)
    return NULL;
  return untracked->len > 0 ? add_untracked (scratch, checkout, tracked, untracked, error)
                            : g_steal_pointer (&tracked);
}
