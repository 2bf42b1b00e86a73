#include "git/repo/compare.h"

#include "git/repo/scratch.h"
#include "git/review.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define MAX_CHANGED_LINES 100000

static void
file_diff_free (gpointer data)
{
  RtFileDiff *diff = data;

  g_clear_pointer (&diff->text, rt_text_diff_unref);
  g_free (diff->note);
  g_free (diff);
}

/* Why a file's contents are not worth loading, or NULL. */
static const char *
find_obstacle (const RtCheckout *checkout, RtChange *change)
{
  g_autofree char *path = g_build_filename (checkout->path, change->path, NULL);
  struct stat status = { 0 };

  if (change->old_mode == RT_MODE_SUBMODULE || change->new_mode == RT_MODE_SUBMODULE)
    return _ ("Submodule");
  if (change->binary)
    return _ ("Binary file");
  if (change->new_mode != 0 && (lstat (path, &status) != 0 || S_ISDIR (status.st_mode)))
    return _ ("This file is no longer there");
  if (status.st_size > RT_REVIEW_MAX_FILE_BYTES)
    return _ ("Too large to compare: more than 4 MiB");
  if (change->added + change->removed > MAX_CHANGED_LINES)
    return _ ("Too large to compare: more than 100,000 changed lines");
  return NULL;
}

static const char *
describe (RtChange *change, const RtTextDiff *text)
{
  if (change->old_mode != 0 && change->new_mode != 0 && change->old_mode != change->new_mode)
    return S_ISLNK (change->new_mode)   ? _ ("Now a link")
           : S_ISLNK (change->old_mode) ? _ ("No longer a link")
           : change->new_mode & S_IXUSR ? _ ("Now executable")
                                        : _ ("No longer executable");
  if (text->hunks->len > 0)
    return NULL;
  return change->kind == RT_CHANGE_RENAMED    ? _ ("Renamed, with no other change")
         : change->kind == RT_CHANGE_MODIFIED ? _ ("No changes")
                                              : _ ("Empty file");
}

/* The next answer of `git cat-file`: "SIZE\n", the contents and "\n"; else NULL. */
static GBytes *
take_blob (const RtOutput *blobs, gsize *at)
{
  char *end = NULL;
  guint64 size = g_ascii_strtoull (blobs->out + *at, &end, 10);
  gsize start = end + 1 - blobs->out;

  if (*end != '\n' || start + size >= blobs->out_length)
    return NULL;
  *at = start + size + 1;
  return g_bytes_new_static (blobs->out + start, size);
}

static void
compare (RtFileDiff *diff, RtChange *change, const RtOutput *blobs, gsize *at)
{
  g_autoptr (GBytes) before = change->old_mode != 0 ? take_blob (blobs, at) : g_bytes_new ("", 0);
  g_autoptr (GBytes) now = change->new_mode != 0 ? take_blob (blobs, at) : g_bytes_new ("", 0);
  g_autoptr (RtTextDiff) text = NULL;
  g_autoptr (GError) error = NULL;

  if (before == NULL || now == NULL)
    diff->note = g_strdup (_ ("The files changed while they were read. Load the review again."));
  else if (g_bytes_get_size (before) > RT_REVIEW_MAX_FILE_BYTES)
    diff->note = g_strdup (_ ("Too large to compare: more than 4 MiB"));
  else if ((text = rt_text_diff_new (before, now, RT_DIFF_CONTEXT, &error)) == NULL)
    diff->note = g_strdup (error->message);
  else
    {
      diff->note = g_strdup (describe (change, text));
      diff->text = text->hunks->len > 0 ? g_steal_pointer (&text) : NULL;
    }
}

/* Files go through a scratch index, so that line endings and filters apply as in a commit. It
 * starts with the old `entries`, since git converts no file that was committed with CRLF. Files
 * that count as big go into one pack, which is quicker than an object each. */
static RtOutput *
read_blobs (const RtRepo *repo, const RtCheckout *checkout, GPtrArray *entries, GPtrArray *paths,
            GPtrArray *names, GError **error)
{
  g_autoptr (RtScratch) scratch = rt_scratch_new (repo, error);

  if (scratch == NULL || !rt_scratch_set_index (scratch, checkout->path, entries, error)
      || !rt_git_do (
          rt_git_feed (
              rt_scratch_use (scratch,
                              rt_git_new (checkout->path, "-c", "core.safecrlf=false", "-c",
                                          "core.looseCompression=0", "-c", "pack.compression=0",
                                          "-c", "core.bigFileThreshold=1", "-c", "core.fsync=none",
                                          "update-index", "--add", "--remove", "--replace", "-z",
                                          "--stdin", NULL)),
              paths),
          NULL, error))
    return NULL;
  return rt_git_run (rt_git_feed (rt_scratch_use (scratch, rt_git_new (checkout->path, "cat-file",
                                                                       "--batch=%(objectsize)",
                                                                       "--buffer", "-z", NULL)),
                                  names),
                     NULL, error);
}

GPtrArray *
rt_changes_compare (const RtRepo *repo, const RtCheckout *checkout, GPtrArray *changes,
                    GError **error)
{
  g_autoptr (GPtrArray) diffs = g_ptr_array_new_with_free_func (file_diff_free);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (RtOutput) blobs = NULL;
  gsize at = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      RtChange *change = changes->pdata[i];
      RtFileDiff *diff = g_new0 (RtFileDiff, 1);

      diff->note = g_strdup (find_obstacle (checkout, change));
      g_ptr_array_add (diffs, diff);
      if (diff->note == NULL && change->old_mode != 0)
        g_ptr_array_add (names, g_strdup (change->old_id));
      if (diff->note == NULL && change->new_mode != 0)
        {
          if (change->old_mode != 0)
            g_ptr_array_add (entries,
                             rt_scratch_new_entry (change->old_mode, change->old_id, change->path));
          g_ptr_array_add (paths, change->path);
          g_ptr_array_add (names, g_strconcat (":0:", change->path, NULL));
        }
    }
  if (names->len > 0 && (blobs = read_blobs (repo, checkout, entries, paths, names, error)) == NULL)
    return NULL;
  for (guint i = 0; i < changes->len; i++)
    if (((RtFileDiff *) diffs->pdata[i])->note == NULL)
      compare (diffs->pdata[i], changes->pdata[i], blobs, &at);
  return g_steal_pointer (&diffs);
}
