/* Counting the listed files: on disk, in the index, and at the trusted commit. */
#include "base/files.h"
#include "base/paths.h"
#include "budget/cache.h"
#include "budget/listing.h"

#include <errno.h>
#include <fcntl.h>

/* Up to this many files are read from the commit without asking which of them changed. */
#define FEW_FILES 200

#define OPEN_FLAGS (O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
#define READ_LIMIT ((gsize) 64 << 20)

static void
set_count (RtListing *self, RtListedFile *file, RtFileState state, guint64 stamp, RtLineCount count)
{
  if (state == RT_FILE_ABSENT && file->state == RT_FILE_ABSENT)
    return;
  file->state = state;
  file->stamp = stamp;
  file->now = count;
  if (file->base_state == RT_BASE_SAME)
    file->base_state = RT_BASE_UNKNOWN;
  self->is_unsaved = TRUE;
}

static void
set_failure (RtListing *self, RtListedFile *file, int cause)
{
  gboolean absent = cause == ENOENT || cause == ENOTDIR || cause == ELOOP;

  file->cause = cause;
  set_count (self, file, absent ? RT_FILE_ABSENT : RT_FILE_UNREADABLE, RT_STAMP_UNSURE,
             (RtLineCount){ 0 });
}

static gboolean
is_current (const RtListedFile *file, guint64 stamp)
{
  return rt_cache_stamps_match (file->stamp, stamp)
         && (file->state == RT_FILE_COUNTED || file->scripts_only);
}

/* Where a file leads, unless that is outside the repo. Sets errno if it fails. */
static char *
follow (RtListing *self, const RtListedFile *file)
{
  g_autofree char *path = g_build_filename (self->root, file->path, NULL);
  g_autofree char *real = realpath (path, NULL);

  if (real == NULL || rt_path_is_within (real, self->repo->top ? self->repo->top : self->root))
    return g_steal_pointer (&real);
  g_clear_pointer (&real, g_free);
  errno = ENOENT;
  return NULL;
}

/* Returns 0, or an errno. */
static int
count_on_disk (RtListing *self, RtListedFile *file)
{
  g_autofree char *real = NULL;
  g_auto (RtFd) fd = -1;
  const char *path = file->path;
  RtLineCount count;
  struct stat info;
  guint64 stamp;

  if (file->flags & RT_FILE_LINKED)
    if ((path = real = follow (self, file)) == NULL)
      return errno;

  /* A plain file that must be read anyway is looked up only once. */
  if (real == NULL && file->stamp == RT_STAMP_UNSURE
      && (fd = openat (self->fd, path, OPEN_FLAGS)) < 0)
    return errno;
  if ((fd >= 0 ? fstat (fd, &info) : fstatat (self->fd, path, &info, AT_SYMLINK_NOFOLLOW)) != 0)
    return errno;
  if (!S_ISREG (info.st_mode))
    return ENOENT;
  stamp = rt_cache_stamp (&info, self->repo->began);
  if (is_current (file, stamp))
    return 0;
  if (fd < 0)
    fd = openat (self->fd, path, OPEN_FLAGS);
  if (fd < 0 || !rt_count_file (fd, info.st_size, file->scripts_only, &count))
    return errno;
  set_count (self, file, file->scripts_only && !count.is_script ? RT_FILE_SNIFFED : RT_FILE_COUNTED,
             stamp, count);
  return 0;
}

typedef struct
{
  RtListing *listing;
  GPtrArray *files;
} Batch;

static gboolean
read_batch (RtListing *self, const char *source, GPtrArray *files, RtBlobFunc func, GError **error)
{
  g_autofree char *stem = g_strconcat (source, ":", self->prefix, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  Batch batch = { self, files };

  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add (paths, (char *) ((RtListedFile *) files->pdata[i])->path);
  return rt_budget_repo_read_blobs (self->repo, stem, paths, func, &batch, error);
}

static void
count_staged_cb (guint number, const char *data, gsize length, gpointer user_data)
{
  Batch *batch = user_data;
  RtListedFile *file = batch->files->pdata[number];

  if (data != NULL)
    set_count (batch->listing, file, RT_FILE_COUNTED, file->blob, rt_count_text (data, length));
  else
    set_failure (batch->listing, file, ENOENT);
}

gboolean
rt_listing_count (RtListing *self, GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) in_index = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++)
    {
      RtListedFile *file = files->pdata[i];
      gboolean staged = self->repo->query->staged && !(file->flags & RT_FILE_LINKED);
      int cause = staged ? ENOENT : count_on_disk (self, file);

      if (g_cancellable_set_error_if_cancelled (self->repo->query->cancellable, error))
        return FALSE;
      if (staged || (cause == ENOENT && (file->flags & RT_FILE_SPARSE)))
        {
          if (!is_current (file, file->blob))
            g_ptr_array_add (in_index, file);
        }
      else if (cause != 0)
        set_failure (self, file, cause);
    }
  return read_batch (self, ":0", in_index, count_staged_cb, error);
}

static void
count_base_cb (guint number, const char *data, gsize length, gpointer user_data)
{
  Batch *batch = user_data;
  RtListedFile *file = batch->files->pdata[number];

  file->base_state = data != NULL ? RT_BASE_COUNTED : RT_BASE_ABSENT;
  file->base = data != NULL ? rt_count_text (data, length) : (RtLineCount){ 0 };
}

/* Settles the files that git knows to be unchanged, and leaves the rest in `files`. */
static gboolean
skip_unchanged (RtListing *self, GPtrArray *files, GError **error)
{
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  RtCommand *command = rt_git_new (self->root, "diff-index", "-z", "--name-status", "--relative",
                                   "--ignore-submodules", NULL);
  g_autoptr (RtOutput) output = NULL;
  char *at = NULL;
  guint left = 0;

  if (self->repo->query->staged)
    rt_command_add (command, "--cached", NULL);
  rt_command_add (command, self->repo->commit, "--", NULL);
  if ((output = rt_budget_repo_run (self->repo, command, error)) == NULL)
    return FALSE;
  for (char *status, *path; (status = rt_output_next_field (output, &at)) != NULL
                            && (path = rt_output_next_field (output, &at)) != NULL;)
    g_hash_table_insert (changed, path, status);
  for (guint i = 0; i < files->len; i++)
    {
      RtListedFile *file = files->pdata[i];

      if (file->flags != 0 || g_hash_table_contains (changed, file->path))
        files->pdata[left++] = file;
      else
        {
          file->base = file->now;
          file->base_state = RT_BASE_SAME;
        }
    }
  g_ptr_array_set_size (files, (int) left);
  return TRUE;
}

gboolean
rt_listing_count_base (RtListing *self, GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();

  for (guint i = 0; self->repo->commit != NULL && i < files->len; i++)
    if (((RtListedFile *) files->pdata[i])->base_state == RT_BASE_UNKNOWN)
      g_ptr_array_add (unknown, files->pdata[i]);
  if (unknown->len == 0)
    return TRUE;
  self->is_unsaved = TRUE;
  return (unknown->len <= FEW_FILES || skip_unchanged (self, unknown, error))
         && read_batch (self, self->repo->commit, unknown, count_base_cb, error);
}

GBytes *
rt_listing_read (RtListing *self, const RtListedFile *file)
{
  g_autofree char *stem = g_strconcat (":0:", self->prefix, NULL);
  g_autofree char *real = NULL;
  GBytes *bytes = NULL;
  gsize length;
  char *text;

  if (rt_cache_stamps_match (file->stamp, file->blob))
    rt_budget_repo_read_blob (self->repo, stem, file->path, &bytes, NULL);
  else if ((real = follow (self, file)) != NULL
           && (text = rt_file_read (real, READ_LIMIT, &length, NULL)) != NULL)
    bytes = g_bytes_new_take (text, length);
  return bytes;
}
