/* Telling a renamed file from a new one. git cannot: the new name may be untracked. */
#include "budget/cache.h"
#include "budget/survey.h"

#include <fcntl.h>
#include <unistd.h>

/* Each gone file is compared with each new one, so only this many of either are looked at. */
#define MOST_FILES 400

/* A file's lines, as sorted hashes. */
typedef GArray Lines;

static int
compare_hashes (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (guint64));
}

static Lines *
hash_lines (const char *data, gsize length)
{
  Lines *lines = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (gsize at = 0, end; at < length; at = end + 1)
    {
      while (at < length && g_ascii_isspace (data[at]))
        at++;
      for (end = at; end < length && data[end] != '\n' && data[end] != '\r';)
        end++;
      if (end > at)
        g_array_append_vals (lines, &(guint64){ rt_cache_hash (0, data + at, end - at) }, 1);
    }
  g_array_sort (lines, compare_hashes);
  return lines;
}

typedef struct
{
  RtSurvey *survey;
  RtOriginFunc may_be_origin;
  GPtrArray *paths;
  GPtrArray *contents;
} Origins;

static void
keep_origin_cb (guint number, const char *data, gsize length, gpointer user_data)
{
  Origins *origins = user_data;
  RtLineCount count = data != NULL ? rt_count_text (data, length) : (RtLineCount){ 0 };

  if (origins->may_be_origin (origins->survey, origins->paths->pdata[number], &count))
    g_ptr_array_add (origins->contents, hash_lines (data, length));
}

static GPtrArray *
hash_files (RtSurvey *self, GPtrArray *files)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < MIN (files->len, MOST_FILES); i++)
    {
      g_autoptr (GBytes) bytes = rt_listing_read (self->listing, files->pdata[i]);
      gsize length = 0;
      const char *data = bytes != NULL ? g_bytes_get_data (bytes, &length) : NULL;

      g_ptr_array_add (all, hash_lines (data, length));
    }
  return all;
}

/* Takes the file that shares most lines with `old`, if that is at least half of both, out of
 * `files` and `contents`. */
static RtListedFile *
take_successor (Lines *old, GPtrArray *files, GPtrArray *contents)
{
  guint most = 0;
  guint best = 0;

  for (guint n = 0; n < contents->len; n++)
    {
      Lines *lines = contents->pdata[n];
      guint shared = 0;

      for (guint i = 0, j = 0; i < old->len && j < lines->len;)
        {
          int order =
              compare_hashes (&g_array_index (old, guint64, i), &g_array_index (lines, guint64, j));

          shared += order == 0;
          i += order <= 0;
          j += order >= 0;
        }
      if (shared > most && 2 * shared >= MAX (old->len, lines->len))
        {
          most = shared;
          best = n;
        }
    }
  if (most == 0)
    return NULL;
  g_ptr_array_remove_index (contents, best);
  return g_ptr_array_steal_index (files, best);
}

static gboolean
is_gone (RtSurvey *self, const char *path)
{
  RtListedFile *file = rt_listing_find (self->listing, path);

  return file == NULL
         || (file->state == RT_FILE_ABSENT && !(file->flags & RT_FILE_SPARSE)
             && faccessat (self->listing->fd, path, F_OK, AT_SYMLINK_NOFOLLOW) != 0);
}

gboolean
rt_survey_drop_renamed (RtSurvey *self, GPtrArray *files, RtOriginFunc may_be_origin,
                        GError **error)
{
  g_autofree char *stem = g_strconcat (self->repo->commit, ":", self->listing->prefix, NULL);
  g_autoptr (GPtrArray) olds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();
  g_autoptr (GPtrArray) contents = NULL;
  g_autoptr (RtOutput) output = NULL;
  gboolean is_stray;
  char *at = NULL;

  if (files->len == 0)
    return TRUE;
  output = rt_budget_repo_run (
      self->repo,
      rt_git_new (self->root, "ls-tree", "-r", "-z", "--name-only", self->repo->commit, NULL),
      error);
  if (output == NULL)
    return FALSE;
  for (char *path; (path = rt_output_next_field (output, &at)) != NULL;)
    if (gone->len < MOST_FILES && is_gone (self, path)
        && rt_budget_config_place (self->config, path, &is_stray) >= 0)
      g_ptr_array_add (gone, path);
  if (gone->len == 0)
    return TRUE;
  if (!rt_budget_repo_read_blobs (self->repo, stem, gone, keep_origin_cb,
                                  &(Origins){ self, may_be_origin, gone, olds }, error))
    return FALSE;
  contents = hash_files (self, files);
  for (guint i = 0; i < olds->len; i++)
    take_successor (olds->pdata[i], files, contents);
  return TRUE;
}

/* A file's last content, which for a rename that is committed already lies further back. */
static Lines *
hash_last_version (RtSurvey *self, const char *path, GError **error)
{
  g_autofree char *name = g_strconcat (":", self->listing->prefix, path, NULL);
  g_autofree char *removal = NULL;
  g_autofree char *parent = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (!rt_budget_repo_read_blob (self->repo, self->repo->commit, name, &bytes, error))
    return NULL;
  if (bytes == NULL)
    removal =
        rt_budget_repo_ask (self->repo, rt_git_new (self->root, "--literal-pathspecs", "rev-list",
                                                    "-1", self->repo->commit, "--", path, NULL));
  if (removal != NULL
      && !rt_budget_repo_read_blob (self->repo, parent = g_strconcat (removal, "^", NULL), name,
                                    &bytes, error))
    return NULL;
  return bytes != NULL ? hash_lines (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                       : hash_lines (NULL, 0);
}

static void
move_limit (RtBudgetLimits *limits, const char *from, const char *to)
{
  if (rt_budget_limits_get (limits, to) == RT_NO_LIMIT)
    rt_budget_limits_set (limits, to, rt_budget_limits_get (limits, from));
  rt_budget_limits_set (limits, from, RT_NO_LIMIT);
}

gboolean
rt_survey_follow_renames (RtSurvey *self, GError **error)
{
  RtBudgetLimits *today = &self->config->limits;
  RtBudgetLimits *trusted = self->trusted != NULL ? &self->trusted->limits : today;
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) contents = NULL;
  g_autoptr (GList) entries = NULL;

  for (guint i = 0; self->repo->commit != NULL && i < self->counted->len; i++)
    {
      RtListedFile *file = g_array_index (self->counted, RtCounted, i).file;

      if ((file->now.lines > today->max_file_lines
           || json_object_has_member (today->files, file->path))
          && !json_object_has_member (trusted->files, file->path))
        g_ptr_array_add (files, file);
    }
  if (files->len == 0)
    return TRUE;
  entries = g_list_concat (json_object_get_members (trusted->files),
                           json_object_get_members (today->files));
  for (GList *entry = entries; entry != NULL && paths->len < MOST_FILES; entry = entry->next)
    if (is_gone (self, entry->data)
        && !g_ptr_array_find_with_equal_func (paths, entry->data, g_str_equal, NULL))
      g_ptr_array_add (paths, g_strdup (entry->data));
  contents = paths->len > 0 ? hash_files (self, files) : NULL;
  for (guint i = 0; i < paths->len && files->len > 0; i++)
    {
      g_autoptr (GArray) old = hash_last_version (self, paths->pdata[i], error);
      RtListedFile *file;
      char *from;
      char *to;

      if (old == NULL)
        return FALSE;
      if ((file = take_successor (old, files, contents)) == NULL)
        continue;
      from = g_strconcat (RT_BUDGET_TARGET_FILE, paths->pdata[i], NULL);
      to = g_strconcat (RT_BUDGET_TARGET_FILE, file->path, NULL);
      move_limit (today, from, to);
      move_limit (trusted, from, to);
      g_hash_table_insert (self->moves, from, to);
    }
  return TRUE;
}
