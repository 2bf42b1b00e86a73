/* The list of files, from git or from the cache. */
#include "budget/listing.h"

#include "base/error.h"
#include "base/files.h"
#include "budget/cache.h"

#include <fcntl.h>
#include <glib/gi18n.h>

/* The cache is this, the three arrays as they are in memory, then their strings in order. */
typedef struct
{
  guint64 stamp;
  guint64 lengths[3];
} Header;

typedef void (*StringFunc) (const char **slot, gpointer user_data);

static void
each_string (RtListing *self, StringFunc func, gpointer user_data)
{
  for (guint i = 0; i < self->files->len; i++)
    func (&g_array_index (self->files, RtListedFile, i).path, user_data);
  for (guint i = 0; i < self->watches->len; i++)
    func (&g_array_index (self->watches, RtListingWatch, i).path, user_data);
  for (guint i = 0; i < self->hidden->len; i++)
    {
      func (&g_array_index (self->hidden, RtListingHidden, i).path, user_data);
      func (&g_array_index (self->hidden, RtListingHidden, i).rule_file, user_data);
    }
}

static void
write_string_cb (const char **slot, gpointer data)
{
  g_string_append_len (data, *slot, (gssize) strlen (*slot) + 1);
}

static void
read_string_cb (const char **slot, gpointer data)
{
  const char **span = data;
  const char *end = memchr (span[0], '\0', span[1] - span[0]);

  *slot = end != NULL ? span[0] : "";
  span[0] = end != NULL ? end + 1 : span[1];
}

static void
save (RtListing *self)
{
  GArray *arrays[] = { self->files, self->watches, self->hidden };
  Header header = { self->stamp, { self->files->len, self->watches->len, self->hidden->len } };
  g_autoptr (GString) data = g_string_new_len ((const char *) &header, sizeof header);

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_string_append_len (data, arrays[i]->data,
                         (gssize) arrays[i]->len * g_array_get_element_size (arrays[i]));
  each_string (self, write_string_cb, data);
  rt_cache_save (self->cache_path, data);
}

/* Returns whether git's files are as they were. Counts are of use either way. */
static gboolean
load (RtListing *self)
{
  GArray *arrays[] = { self->files, self->watches, self->hidden };
  const char *span[2];
  gboolean whole = TRUE;
  Header header;
  gsize length;

  self->loaded = rt_cache_load (self->cache_path);
  if (self->loaded == NULL || g_bytes_get_size (self->loaded) < sizeof header)
    return FALSE;
  span[0] = g_bytes_get_data (self->loaded, &length);
  span[1] = span[0] + length;
  memcpy (&header, span[0], sizeof header);
  span[0] += sizeof header;
  for (guint i = 0; whole && i < G_N_ELEMENTS (arrays); i++)
    {
      gsize size = g_array_get_element_size (arrays[i]);

      whole = header.lengths[i] <= (span[1] - span[0]) / size;
      g_array_append_vals (arrays[i], span[0], whole ? header.lengths[i] : 0);
      span[0] += arrays[i]->len * size;
    }
  each_string (self, read_string_cb, span);
  return whole && rt_cache_stamps_match (header.stamp, self->stamp);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return strcmp (((const RtListedFile *) a)->path, ((const RtListedFile *) b)->path);
}

RtListedFile *
rt_listing_find (RtListing *self, const char *path)
{
  RtListedFile key = { .path = path };

  if (self->files->len == 0)
    return NULL;
  return bsearch (&key, self->files->data, self->files->len, sizeof key, compare_files);
}

/* A line is "TAG MODE ID STAGE\tPATH". Returns whether it was. */
static gboolean
add_listed (RtListing *self, const char *line)
{
  const char *tab = strchr (line + strnlen (line, 2), '\t');
  RtListedFile file = { 0 };

  if (tab == NULL || tab[1] == '\0')
    return FALSE;

  /* A path in conflict comes once for each side. */
  if (self->files->len > 0
      && g_str_equal (tab + 1,
                      g_array_index (self->files, RtListedFile, self->files->len - 1).path))
    return TRUE;
  file.path = g_string_chunk_insert (self->strings, tab + 1);
  file.blob = rt_cache_hash (0, line + 2, tab - line - 1);
  file.flags = (*line != 'H' ? RT_FILE_UNWATCHED : 0)
               | (g_ascii_toupper (*line) == 'S' ? RT_FILE_SPARSE : 0)
               | (g_str_has_prefix (line + 2, "120000") ? RT_FILE_LINKED : 0)
               | (g_str_has_prefix (line + 2, "160000") ? RT_FILE_SUBMODULE : 0);
  g_array_append_val (self->files, file);
  return TRUE;
}

static void
inherit_counts (RtListing *self, GArray *old, gboolean same_base)
{
  for (guint i = 0, j = 0; i < self->files->len && j < old->len;)
    {
      RtListedFile *file = &g_array_index (self->files, RtListedFile, i);
      RtListedFile *was = &g_array_index (old, RtListedFile, j);
      int order = compare_files (file, was);

      if (order == 0)
        {
          file->stamp = was->stamp;
          file->now = was->now;
          file->state = was->state;
          file->base = was->base;
          file->base_state = same_base ? was->base_state : RT_BASE_UNKNOWN;
        }
      i += order <= 0;
      j += order >= 0;
    }
}

static gboolean
list_with_git (RtListing *self, gboolean same_base, GError **error)
{
  gboolean staged = self->repo->query->staged;
  g_autoptr (GArray) old = self->files;
  g_autoptr (RtOutput) output = rt_budget_repo_run (
      self->repo, rt_git_new (self->root, "ls-files", "-z", "-v", "--stage", NULL), error);
  char *at = NULL;
  guint tracked;

  self->files = g_array_new (FALSE, FALSE, sizeof (RtListedFile));
  g_array_set_size (self->watches, 0);
  g_array_set_size (self->hidden, 0);
  if (output == NULL)
    return FALSE;
  for (char *line; (line = rt_output_next_field (output, &at)) != NULL;)
    if (!add_listed (self, line))
      return rt_git_fail_unexpected ("ls-files", error);
  tracked = self->files->len;
  if (!staged && !rt_listing_discover (self, error))
    return FALSE;
  if (self->files->len > tracked)
    g_array_sort (self->files, compare_files);
  inherit_counts (self, old, same_base);
  self->is_unsaved = TRUE;
  return TRUE;
}

RtListing *
rt_listing_open (RtBudgetRepo *repo, const char *root, GError **error)
{
  g_autoptr (RtListing) self = g_new0 (RtListing, 1);
  gboolean same_base;

  self->repo = repo;
  self->root = root;
  self->prefix = rt_budget_repo_dup_prefix (repo, root);
  self->files = g_array_new (FALSE, FALSE, sizeof (RtListedFile));
  self->watches = g_array_new (FALSE, FALSE, sizeof (RtListingWatch));
  self->hidden = g_array_new (FALSE, FALSE, sizeof (RtListingHidden));
  self->strings = g_string_chunk_new (65536);
  if ((self->fd = open (root, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
    {
      rt_fail_errno (error, _ ("Cannot read %s"), root);
      return NULL;
    }
  if (repo->top == NULL)
    {
      rt_listing_walk_without_git (self);
      g_array_sort (self->files, compare_files);
      return g_steal_pointer (&self);
    }
  if (repo->cache_dir != NULL)
    self->cache_path =
        g_strdup_printf ("%s/%s-%08x", repo->cache_dir, repo->query->staged ? "staged" : "files",
                         (guint) rt_cache_hash_string (0, self->prefix));

  /* A commit may use an index of its own, which nothing watches. */
  self->stamp = repo->query->staged ? RT_STAMP_UNSURE : repo->stamp;
  same_base = load (self);
  if ((same_base && rt_listing_watches_hold (self)) || list_with_git (self, same_base, error))
    return g_steal_pointer (&self);
  self->is_unsaved = FALSE;
  return NULL;
}

void
rt_listing_free (RtListing *self)
{
  if (self->is_unsaved && self->cache_path != NULL)
    save (self);
  rt_fd_clear (&self->fd);
  g_array_unref (self->files);
  g_array_unref (self->watches);
  g_array_unref (self->hidden);
  g_string_chunk_free (self->strings);
  g_clear_pointer (&self->loaded, g_bytes_unref);
  g_free (self->cache_path);
  g_free (self->prefix);
  g_free (self);
}
