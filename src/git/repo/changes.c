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

static GPtrArray *
parse_entries (GPtrArray *fields, guint *at)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);

  while (*at < fields->len && *(char *) fields->pdata[*at] == ':')
    {
      RtChange *change = parse_entry (fields, at);

      if (change != NULL)
        g_ptr_array_add (entries, change);
    }
  return entries;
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
  guint at = 0;
  g_autoptr (GPtrArray) entries = parse_entries (fields, &at);
  g_autoptr (GHashTable) by_path = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *changes = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < entries->len; i++)
    g_hash_table_replace (by_path, RT_CHANGE (entries->pdata[i])->path, entries->pdata[i]);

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

/* Counts the lines of just these files, of which the untracked may be deleted ones under a new
 * name. A small index and tree are far quicker for git than a list of pathspecs. */
static GPtrArray *
diff_apart (RtScratch *scratch, const RtCheckout *checkout, GPtrArray *tracked,
            GPtrArray *untracked, GError **error)
{
  g_autoptr (GPtrArray) before = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) now = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *tree = NULL;

  /* An entry with no times makes git read the file, so any id will do. The old one tells git
   * whether the file was committed with CRLF. */
  for (guint i = 0; i < tracked->len; i++)
    {
      RtChange *change = tracked->pdata[i];

      if (change->old_mode != 0)
        g_ptr_array_add (before, rt_scratch_new_entry (change->old_mode, change->old_id,
                                                       change->old_path ?: change->path));
      if (change->new_mode != 0)
        g_ptr_array_add (
            now, rt_scratch_new_entry (change->new_mode,
                                       change->old_mode != 0 ? change->old_id : checkout->head,
                                       change->path));
    }
  for (guint i = 0; untracked != NULL && i < untracked->len; i++)
    {
      char *path = untracked->pdata[i];
      gboolean is_repo = g_str_has_suffix (path, "/");

      path[strlen (path) - is_repo] = '\0';
      g_ptr_array_add (now, rt_scratch_new_entry (is_repo ? RT_MODE_SUBMODULE : RT_MODE_FILE,
                                                  checkout->head, path));
    }
  if (rt_scratch_set_index (scratch, checkout->path, before, error))
    tree = rt_git_read (
        rt_scratch_use (scratch, rt_git_new (checkout->path, "write-tree", "--missing-ok", NULL)),
        NULL, error);
  if (tree == NULL || !rt_scratch_set_index (scratch, checkout->path, now, error))
    return NULL;
  return run_diff (rt_scratch_use (scratch, new_diff (checkout, "diff-index", tree, "--")), error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(RtChange **) a)->path, (*(RtChange **) b)->path);
}

static gboolean
is_deleted (const RtChange *change)
{
  return change->kind == RT_CHANGE_DELETED;
}

static GPtrArray *
add_untracked (RtScratch *scratch, const RtCheckout *checkout, GPtrArray *tracked,
               GPtrArray *untracked, GError **error)
{
  g_autoptr (GPtrArray) deleted = g_ptr_array_new ();
  GPtrArray *changes;

  if (untracked->len == 0)
    return g_ptr_array_ref (tracked);
  for (guint i = 0; i < tracked->len; i++)
    if (is_deleted (tracked->pdata[i]))
      g_ptr_array_add (deleted, tracked->pdata[i]);
  changes = diff_apart (scratch, checkout, deleted, untracked, error);
  if (changes == NULL)
    return NULL;
  for (guint i = 0; i < tracked->len; i++)
    if (!is_deleted (tracked->pdata[i]))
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

/* The fields of `diff`, which it takes. Both go through the whole checkout, so they run side by
 * side. */
static GPtrArray *
list_with_untracked (const RtCheckout *checkout, RtCommand *diff, GPtrArray **untracked,
                     GError **error)
{
  Walk walk = { checkout->path };
  GThread *walker = g_thread_new ("untracked", walk_thread, &walk);
  g_autoptr (GPtrArray) fields = rt_git_list (diff, error);
  g_autoptr (GError) walk_error = NULL;

  *untracked = g_thread_join (walker);
  walk_error = walk.error;
  if (fields != NULL && *untracked == NULL)
    g_propagate_error (error, g_steal_pointer (&walk_error));
  return *untracked != NULL ? g_steal_pointer (&fields) : NULL;
}

GPtrArray *
rt_changes_list (RtScratch *scratch, const RtCheckout *checkout, const char *commit, GError **error)
{
  g_autoptr (GPtrArray) untracked = NULL;
  g_autoptr (GPtrArray) fields = list_with_untracked (
      checkout, new_diff (checkout, "diff-index", commit, "--"), &untracked, error);
  g_autoptr (GPtrArray) tracked = fields != NULL ? rt_changes_parse (fields) : NULL;

  return tracked != NULL ? add_untracked (scratch, checkout, tracked, untracked, error) : NULL;
}

static guint
count_deleted (GPtrArray *changes)
{
  guint count = 0;

  for (guint i = 0; i < changes->len; i++)
    count += is_deleted (changes->pdata[i]);
  return count;
}

/* Keeps the first screenful of each list, and all that may be half of a rename. */
static gboolean
cut_to_screenful (GPtrArray *tracked, GPtrArray *untracked)
{
  gboolean may_pair = untracked->len > 0 && count_deleted (tracked) > 0;
  guint total = tracked->len + untracked->len;

  for (guint i = tracked->len; i-- > RT_CHANGES_SCREENFUL;)
    if (!may_pair || !is_deleted (tracked->pdata[i]))
      g_ptr_array_remove_index (tracked, i);
  if (!may_pair)
    g_ptr_array_set_size (untracked, MIN (untracked->len, RT_CHANGES_SCREENFUL));
  return tracked->len + untracked->len < total;
}

GPtrArray *
rt_changes_list_first (RtScratch *scratch, const RtCheckout *checkout, const char *commit,
                       gboolean *partial, GError **error)
{
  RtCommand *diff = rt_git_new (checkout->path, "diff-index", "--raw", "-z", "--find-renames",
                                commit, "--", NULL);
  g_autoptr (GPtrArray) untracked = NULL;
  g_autoptr (GPtrArray) fields = list_with_untracked (checkout, diff, &untracked, error);
  g_autoptr (GPtrArray) tracked = fields != NULL ? parse_entries (fields, &(guint){ 0 }) : NULL;
  g_autoptr (GPtrArray) changes = NULL;

  if (tracked == NULL)
    return NULL;
  *partial = cut_to_screenful (tracked, untracked);
  changes = diff_apart (scratch, checkout, tracked, NULL, NULL);

  /* Files that were merely touched leave the screen short, and those outside a sparse checkout
   * pass for deleted. */
  if (changes != NULL && count_deleted (changes) == count_deleted (tracked)
      && (!*partial || changes->len >= tracked->len))
    return add_untracked (scratch, checkout, changes, untracked, error);
  *partial = FALSE;
  return rt_changes_list (scratch, checkout, commit, error);
}
