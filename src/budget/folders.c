/* Walking folders: to know when git's list goes stale, to see what it hides, or in its place. */
#include "base/error.h"
#include "base/files.h"
#include "budget/cache.h"
#include "budget/languages.h"
#include "budget/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

typedef void (*EntryFunc) (const char *path, const char *name, int type, gpointer user_data);

/* Calls `func` for what a folder holds. `folder` is "." for the root. Returns its watch. */
static RtListingWatch
read_folder (RtListing *self, const char *folder, EntryFunc func, gpointer user_data)
{
  g_auto (RtFd) fd = openat (self->fd, folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  g_autoptr (GString) path = g_string_new (g_str_equal (folder, ".") ? "" : folder);
  RtListingWatch watch = { .path = folder, .names = 1 };
  struct dirent64 buffer[64];
  struct stat info;
  gssize length;
  gsize stem;

  if (fd < 0)
    return (RtListingWatch){ folder, rt_cache_stamp_path (self->fd, folder, self->repo->began), 0 };
  stem = g_string_append (path, path->len > 0 ? "/" : "")->len;
  while ((length = getdents64 (fd, buffer, sizeof buffer)) > 0)
    for (char *at = (char *) buffer; at < (char *) buffer + length;)
      {
        struct dirent64 *entry = (struct dirent64 *) at;
        const char *name = entry->d_name;
        int type = entry->d_type;

        at += entry->d_reclen;
        if (g_str_equal (name, ".") || g_str_equal (name, ".."))
          continue;
        if (type == DT_UNKNOWN && fstatat (fd, name, &info, AT_SYMLINK_NOFOLLOW) == 0)
          type = IFTODT (info.st_mode);
        watch.names += rt_cache_hash_string (type, name);
        if (func != NULL)
          func (g_string_append (g_string_truncate (path, stem), name)->str, name, type, user_data);
      }
  if (length == 0 && self->cache_path != NULL && fstat (fd, &info) == 0)
    watch.stamp = rt_cache_stamp (&info, self->repo->began);
  return watch;
}

gboolean
rt_listing_watches_hold (RtListing *self)
{
  for (guint i = 0; i < self->watches->len; i++)
    {
      RtListingWatch *watch = &g_array_index (self->watches, RtListingWatch, i);
      RtListingWatch now;

      if (rt_cache_stamps_match (watch->stamp,
                                 rt_cache_stamp_path (self->fd, watch->path, self->repo->began)))
        continue;

      /* Editors save through a temporary file, which touches the folder and leaves its names. */
      if (watch->names == 0
          || (now = read_folder (self, watch->path, NULL, NULL)).names != watch->names)
        return FALSE;
      *watch = now;
      self->is_unsaved = TRUE;
    }
  return TRUE;
}

typedef struct
{
  RtListing *listing;
  GHashTable *listed;  /* The files, by path. */
  GHashTable *parents; /* The folders above those. */
  GPtrArray *folders;  /* Still to read. */
  GPtrArray *unlisted; /* Folders and code files that git may be ignoring. Folders end in "/". */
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

static void
visit_cb (const char *path, const char *name, int type, gpointer user_data)
{
  Walk *walk = user_data;
  RtListedFile *file = g_hash_table_lookup (walk->listed, path);
  g_autofree char *folder = NULL;

  if (file != NULL && type == DT_REG)
    file->flags &= ~RT_FILE_LINKED;
  if (g_str_equal (name, ".gitignore"))
    watch_file (walk->listing, path, "");
  if (g_str_equal (name, ".git"))
    watch_file (walk->listing, path, "/HEAD");
  else if (type != DT_DIR)
    {
      if (file == NULL && rt_path_is_code (name))
        g_ptr_array_add (walk->unlisted, g_strdup (path));
    }
  else if (g_hash_table_contains (walk->parents, path))
    g_ptr_array_add (walk->folders, (char *) keep (walk->listing, path));
  else
    {
      g_autofree char *head = g_strconcat (path, "/.git", NULL);

      folder = g_strconcat (path, "/", NULL);
      if (g_hash_table_contains (walk->listed, folder))
        note_hidden (walk->listing, folder, "");
      else if (file == NULL || faccessat (walk->listing->fd, head, F_OK, 0) != 0)
        {
          g_ptr_array_add (walk->unlisted, g_steal_pointer (&folder));
          return;
        }
      watch_file (walk->listing, head, "/HEAD");
      watch_file (walk->listing, path, "");
    }
}

static gboolean
has_line (const char *text, const char *line)
{
  for (const char *at = text; at != NULL && (at = strstr (at, line)) != NULL; at++)
    if ((at == text || at[-1] == '\n' || at[-1] == '\xBF') && strchr (" \r\n", at[strlen (line)]))
      return TRUE;
  return FALSE;
}

/* Asks git about the unlisted paths. The folders that it does not ignore are to be read next. */
static gboolean
sort_out_unlisted (Walk *walk, GError **error)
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
  for (guint i = 0; i < walk->unlisted->len; i++)
    {
      const char *path = walk->unlisted->pdata[i];

      g_string_append_printf (input, "./%.*s%c", (int) strlen (path) - g_str_has_suffix (path, "/"),
                              path, '\0');
    }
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
  if (answers->len != 4 * walk->unlisted->len)
    return rt_fail (error, RT_ERROR_FAILED, "git check-ignore: %s", output->err);
  if (!rt_budget_repo_read_trusted (self->repo, rule_files, error))
    return FALSE;
  for (guint i = 0; i < walk->unlisted->len; i++)
    {
      const char *rule_file = answers->pdata[4 * i];
      const char *rule = answers->pdata[4 * i + 2];
      const char *path = walk->unlisted->pdata[i];

      if (*rule == '\0' || *rule == '!')
        {
          if (g_str_has_suffix (path, "/"))
            g_ptr_array_add (walk->folders, g_string_chunk_insert_len (self->strings, path,
                                                                       (gssize) strlen (path) - 1));
        }
      else if (!has_line (g_hash_table_lookup (self->repo->texts, rule_file), rule))
        note_hidden (self, path, rule_file);
    }
  g_ptr_array_set_size (walk->unlisted, 0);
  return TRUE;
}

gboolean
rt_listing_watch_folders (RtListing *self, GError **error)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) parents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();
  g_autoptr (GPtrArray) unlisted = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  Walk walk = { self, listed, parents, folders, unlisted };

  for (const char *at = self->prefix; (at = strchr (at, '/')) != NULL; at++)
    watch_file (self, g_string_append (text, "../")->str, ".gitignore");
  for (guint i = 0; i < self->files->len; i++)
    {
      RtListedFile *file = &g_array_index (self->files, RtListedFile, i);
      char *slash;

      /* Until the walk, which follows no link, has met it as a plain file. */
      file->flags |= RT_FILE_LINKED;
      g_hash_table_insert (listed, (char *) file->path, file);
      g_string_assign (text, file->path);
      text->str[text->len - 1] = '\0'; /* A nested repo is listed with a final slash. */
      while ((slash = strrchr (text->str, '/')) != NULL)
        {
          *slash = '\0';
          if (g_hash_table_contains (parents, text->str))
            break;
          g_hash_table_add (parents, g_strdup (text->str));
        }
    }
  g_ptr_array_add (folders, ".");
  while (folders->len > 0)
    {
      RtListingWatch watch =
          read_folder (self, g_ptr_array_steal_index (folders, folders->len - 1), visit_cb, &walk);

      /* It may have changed after git read it. */
      if (watch.stamp == RT_STAMP_UNSURE)
        watch.names = 0;
      g_array_append_val (self->watches, watch);
      if (folders->len == 0 && unlisted->len > 0 && !sort_out_unlisted (&walk, error))
        return FALSE;
    }
  return TRUE;
}

static void
collect_cb (const char *path, const char *name, int type, gpointer user_data)
{
  Walk *walk = user_data;

  if (type != DT_DIR)
    g_ptr_array_add (walk->unlisted, g_strdup (path));
  else if (!rt_folder_is_generated (name))
    g_ptr_array_add (walk->folders, g_strdup (path));
}

void
rt_listing_walk_without_git (RtListing *self)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Walk walk = { .folders = folders, .unlisted = paths };

  g_ptr_array_add (folders, g_strdup ("."));
  for (guint i = 0; i < folders->len; i++)
    read_folder (self, folders->pdata[i], collect_cb, &walk);
  for (guint i = 0; i < paths->len; i++)
    {
      RtListedFile file = { .path = keep (self, paths->pdata[i]),
                            .flags = RT_FILE_UNTRACKED | RT_FILE_LINKED };

      g_array_append_val (self->files, file);
    }
}

char *
rt_listing_find_code (RtListing *self, const char *path)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Walk walk = { .folders = folders, .unlisted = paths };
  const guint most_folders = 200;

  if (!g_str_has_suffix (path, "/"))
    return g_strdup (path);
  g_ptr_array_add (folders, g_strndup (path, strlen (path) - 1));
  for (guint i = 0; i < MIN (folders->len, most_folders); i++)
    {
      read_folder (self, folders->pdata[i], collect_cb, &walk);
      for (guint j = 0; j < paths->len; j++)
        if (rt_path_is_code (paths->pdata[j]))
          return g_strdup (paths->pdata[j]);
      g_ptr_array_set_size (paths, 0);
    }
  return NULL;
}
