/* What a repo holds besides its tracked files: untracked ones, and what is hidden from git. The
 * folders must be read for the cache's sake anyway, so git is only asked what it ignores. */
#include "base/error.h"
#include "budget/cache.h"
#include "budget/languages.h"
#include "budget/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct
{
  const char *path;
  int type;
} Entry;

typedef struct
{
  RtListing *listing;
  GHashTable *tracked; /* The files, by path. */
  GHashTable *parents; /* The folders above those. */
  GPtrArray *folders;  /* Still to read. */
  GArray *undecided;   /* Entries that git may be ignoring. */
  GArray *untracked;   /* Entries that it does not. */
} Walk;

static const char *
keep (RtListing *self, const char *text)
{
  return g_string_chunk_insert (self->strings, text);
}

static void
watch_file (RtListing *self, const char *stem, const char *name)
{
  g_autofree char *path = g_strconcat (stem, name, NULL);
  RtListingWatch watch = { keep (self, path),
                           rt_cache_stamp_path (self->fd, path, self->repo->began) };

  g_array_append_val (self->watches, watch);
}

static void
note_hidden (RtListing *self, const char *path, const char *rule_file)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  RtListingHidden hidden;

  for (guint i = 0; parts[i + 1] != NULL; i++)
    if (rt_folder_is_generated (parts[i]))
      return;
  hidden = (RtListingHidden){ keep (self, path), keep (self, rule_file) };
  g_array_append_val (self->hidden, hidden);
}

/* One that git does not look into. */
static void
watch_repo (RtListing *self, const char *path)
{
  watch_file (self, path, "/.git/HEAD");
  watch_file (self, path, "");
}

static void
visit_cb (const char *path, const char *name, int type, gpointer user_data)
{
  Walk *walk = user_data;
  RtListedFile *file = g_hash_table_lookup (walk->tracked, path);

  if (file != NULL && type == DT_REG)
    file->flags &= ~RT_FILE_LINKED;
  if (g_str_equal (name, ".gitignore"))
    watch_file (walk->listing, path, "");
  if (g_str_equal (name, ".git"))
    watch_file (walk->listing, path, "/HEAD");
  else if (type == DT_DIR && g_hash_table_contains (walk->parents, path))
    g_ptr_array_add (walk->folders, (char *) keep (walk->listing, path));
  else if (type == DT_DIR && file != NULL && (file->flags & RT_FILE_SUBMODULE))
    watch_repo (walk->listing, path);
  else if (type == DT_DIR || (file == NULL && (type == DT_REG || type == DT_LNK)))
    g_array_append_vals (walk->undecided, &(Entry){ keep (walk->listing, path), type }, 1);
}

static gboolean
is_repo (RtListing *self, const char *path)
{
  g_autofree char *git_dir = g_strconcat ("./", path, "/.git", NULL);
  g_autofree char *resolved = NULL;

  if (faccessat (self->fd, git_dir, F_OK, 0) == 0)
    resolved = rt_budget_repo_ask (
        self->repo, rt_git_new (self->root, "rev-parse", "--resolve-git-dir", git_dir, NULL));
  return resolved != NULL;
}

static gboolean
has_line (const char *text, const char *line)
{
  for (const char *at = text; at != NULL && (at = strstr (at, line)) != NULL; at++)
    if ((at == text || at[-1] == '\n' || at[-1] == '\xBF') && strchr (" \r\n", at[strlen (line)]))
      return TRUE;
  return FALSE;
}

static void
decide (Walk *walk, Entry entry, const char *rule_file, const char *rule)
{
  RtListing *self = walk->listing;
  g_autofree char *shown = g_strconcat (entry.path, entry.type == DT_DIR ? "/" : "", NULL);

  if (*rule != '\0' && *rule != '!')
    {
      if ((entry.type == DT_DIR || rt_path_is_code (entry.path))
          && !has_line (g_hash_table_lookup (self->repo->texts, rule_file), rule))
        note_hidden (self, shown, rule_file);
    }
  else if (entry.type != DT_DIR)
    g_array_append_val (walk->untracked, entry);
  else if (!is_repo (self, entry.path))
    g_ptr_array_add (walk->folders, (char *) entry.path);
  else
    {
      note_hidden (self, shown, "");
      watch_repo (self, entry.path);
    }
}

static gboolean
ask_what_is_ignored (Walk *walk, GError **error)
{
  RtListing *self = walk->listing;
  g_autoptr (RtCommand) command =
      rt_git_new (self->root, "check-ignore", "--no-index", "--stdin", "-z", "-v", "-n", NULL);
  g_autoptr (GPtrArray) answers = g_ptr_array_new ();
  g_autoptr (GPtrArray) rule_files = g_ptr_array_new ();
  g_autoptr (RtOutput) output = NULL;
  GString *input = g_string_new (NULL);
  char *at = NULL;

  /* The dot keeps a leading colon from being read as magic. */
  for (guint i = 0; i < walk->undecided->len; i++)
    g_string_append_printf (input, "./%s%c", g_array_index (walk->undecided, Entry, i).path, '\0');
  command->input = g_string_free_to_bytes (input);
  rt_command_setenv (command, "GIT_FLUSH", "0");
  if ((output = rt_run (command, self->repo->query->cancellable, error)) == NULL)
    return FALSE;

  /* Each answer is the rule's file, its line, the rule, and the path. */
  for (char *field; (field = rt_output_next_field (output, &at)) != NULL;)
    {
      if (answers->len % 4 == 0 && g_str_has_suffix (field, ".gitignore") && *field != '/')
        g_ptr_array_add (rule_files, field);
      g_ptr_array_add (answers, field);
    }
  if (answers->len != 4 * walk->undecided->len)
    return rt_fail (error, RT_ERROR_FAILED, "git check-ignore: %s", output->err);
  if (!rt_budget_repo_read_trusted (self->repo, rule_files, error))
    return FALSE;
  for (guint i = 0; i < walk->undecided->len; i++)
    decide (walk, g_array_index (walk->undecided, Entry, i), answers->pdata[4 * i],
            answers->pdata[4 * i + 2]);
  g_array_set_size (walk->undecided, 0);
  return TRUE;
}

static void
index_tracked (Walk *walk)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < walk->listing->files->len; i++)
    {
      RtListedFile *file = &g_array_index (walk->listing->files, RtListedFile, i);
      char *slash;

      /* Until the walk, which follows no link, has met it as a plain file. */
      file->flags |= RT_FILE_LINKED;
      g_hash_table_insert (walk->tracked, (char *) file->path, file);
      g_string_assign (text, file->path);
      while ((slash = strrchr (text->str, '/')) != NULL)
        {
          *slash = '\0';
          if (g_hash_table_contains (walk->parents, text->str))
            break;
          g_hash_table_add (walk->parents, g_strdup (text->str));
        }
    }
}

static gboolean
is_same_file (RtListing *self, const char *a, const char *b)
{
  struct stat one;
  struct stat other;

  return fstatat (self->fd, a, &one, AT_SYMLINK_NOFOLLOW) == 0
         && fstatat (self->fd, b, &other, AT_SYMLINK_NOFOLLOW) == 0 && one.st_ino == other.st_ino;
}

/* Where the file system ignores case, a file that the walk has not met is there under another
 * spelling, and must not count twice. */
static void
add_untracked (RtListing *self, GArray *untracked)
{
  g_autoptr (GHashTable) unmet = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; untracked->len > 0 && i < self->files->len; i++)
    {
      RtListedFile *file = &g_array_index (self->files, RtListedFile, i);

      if (file->flags & RT_FILE_LINKED)
        g_hash_table_insert (unmet, g_ascii_strdown (file->path, -1), (char *) file->path);
    }
  for (guint i = 0; i < untracked->len; i++)
    {
      Entry entry = g_array_index (untracked, Entry, i);
      g_autofree char *folded = g_ascii_strdown (entry.path, -1);
      const char *twin = g_hash_table_lookup (unmet, folded);
      RtListedFile file = { .path = entry.path,
                            .flags =
                                RT_FILE_UNTRACKED | (entry.type == DT_LNK ? RT_FILE_LINKED : 0) };

      if (twin == NULL || !is_same_file (self, twin, entry.path))
        g_array_append_val (self->files, file);
    }
}

gboolean
rt_listing_discover (RtListing *self, GError **error)
{
  g_autoptr (GHashTable) tracked = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) parents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();
  g_autoptr (GArray) undecided = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) untracked = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GString) above = g_string_new (NULL);
  Walk walk = { self, tracked, parents, folders, undecided, untracked };

  for (const char *at = self->prefix; (at = strchr (at, '/')) != NULL; at++)
    watch_file (self, g_string_append (above, "../")->str, ".gitignore");
  index_tracked (&walk);
  g_ptr_array_add (folders, ".");
  while (folders->len > 0)
    {
      RtListingWatch watch = rt_listing_read_folder (
          self, g_ptr_array_steal_index (folders, folders->len - 1), visit_cb, &walk);

      /* It may have changed while it was read. */
      if (watch.stamp == RT_STAMP_UNSURE)
        watch.names = 0;
      g_array_append_val (self->watches, watch);
      if (folders->len == 0 && undecided->len > 0 && !ask_what_is_ignored (&walk, error))
        return FALSE;
    }
  add_untracked (self, untracked);
  return TRUE;
}
