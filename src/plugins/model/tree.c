#include "plugins/model/tree.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

gboolean
rt_tree_is_plugin_name (const char *name)
{
  gsize length = strspn (name, G_CSET_a_2_z G_CSET_DIGITS "-");

  return length > 0 && length <= 40 && name[length] == '\0' && *name != '-';
}

gboolean
rt_tree_path_climbs (const char *path)
{
  g_autofree char *wrapped = g_strconcat ("/", path, "/", NULL);

  return *path == '/' || strstr (wrapped, "/../") != NULL;
}

gboolean
rt_tree_has (const char *root, const char *relative)
{
  g_autofree char *path = g_build_filename (root, relative, NULL);
  struct stat info;

  return lstat (path, &info) == 0;
}

static gboolean
fail_outside (const char *name, GError **error)
{
  return rt_fail (error, RT_ERROR_REFUSED, _ ("%s leads outside the plugin’s folder"), name);
}

char *
rt_tree_resolve (const char *root, const char *relative, GError **error)
{
  g_autofree char *path = g_build_filename (root, relative, NULL);
  g_autofree char *real_root = realpath (root, NULL);
  g_autofree char *real = realpath (path, NULL);

  if (real == NULL || real_root == NULL)
    rt_fail_errno (error, _ ("Cannot read %s"), relative);
  else if (g_path_is_absolute (relative) || !rt_path_is_within (real, real_root))
    fail_outside (relative, error);
  else
    return g_steal_pointer (&real);
  return NULL;
}

char *
rt_tree_read (const char *root, const char *relative, GError **error)
{
  g_autofree char *path = rt_tree_resolve (root, relative, error);
  gsize length = 0;
  g_autofree char *text =
      path != NULL ? rt_file_read (path, RT_TREE_MAX_TEXT, &length, error) : NULL;

  if (text == NULL)
    return NULL;
  /* Lines that end in CR alone would hide a skill's front matter. */
  if (strchr (text, '\n') == NULL)
    g_strdelimit (text, "\r", '\n');
  if (g_utf8_validate_len (text, length, NULL))
    return g_strdup (text + (g_str_has_prefix (text, "\uFEFF") ? strlen ("\uFEFF") : 0));
  rt_fail (error, RT_ERROR_INVALID, _ ("%s is not UTF-8 text. Save it as UTF-8."), relative);
  return NULL;
}

JsonObject *
rt_tree_read_object (const char *root, const char *relative, GError **error)
{
  g_autofree char *text = rt_tree_read (root, relative, error);
  JsonObject *object = text != NULL ? rt_json_parse_object (text, -1, error) : NULL;

  if (text != NULL && object == NULL)
    g_prefix_error (error, "%s: ", relative);
  return object;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
rt_tree_list (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *names;
  const char *name;

  if (dir == NULL)
    return NULL;
  names = g_ptr_array_new_with_free_func (g_free);
  while ((name = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}

char *
rt_tree_stamp (const char *root)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint seen = 0;

  g_ptr_array_add (folders, g_strdup (root));
  for (guint i = 0; i < folders->len && seen < RT_TREE_STAMPED_FILES; i++)
    {
      g_autoptr (GDir) dir = g_dir_open (folders->pdata[i], 0, NULL);
      const char *name;

      while (dir != NULL && (name = g_dir_read_name (dir)) != NULL
             && seen++ < RT_TREE_STAMPED_FILES)
        {
          g_autofree char *path = g_build_filename (folders->pdata[i], name, NULL);
          struct stat info;

          if (g_str_equal (name, ".git") || lstat (path, &info) != 0)
            continue;
          g_checksum_update (sum, (const guchar *) name, -1);
          g_checksum_update (sum, (const guchar *) &info.st_ino, sizeof info.st_ino);
          g_checksum_update (sum, (const guchar *) &info.st_size, sizeof info.st_size);
          g_checksum_update (sum, (const guchar *) &info.st_mode, sizeof info.st_mode);
          g_checksum_update (sum, (const guchar *) &info.st_mtim, sizeof info.st_mtim);
          if (S_ISDIR (info.st_mode) && !g_str_equal (name, "node_modules"))
            g_ptr_array_add (folders, g_steal_pointer (&path));
        }
    }
  return g_strdup (g_checksum_get_string (sum));
}

gboolean
rt_tree_count (RtTreeSize *size, guint64 bytes, GError **error)
{
  return (++size->files <= RT_TREE_MAX_FILES && (size->bytes += bytes) <= RT_TREE_MAX_BYTES)
         || rt_fail (error, RT_ERROR_INVALID,
                     _ ("A plugin can hold at most 100,000 files and 1 GiB"));
}

static gboolean
copy_file (const char *from, const char *to, const struct stat *info, GError **error)
{
  g_auto (RtFd) source = open (from, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
  g_auto (RtFd) target = -1;
  ssize_t sent = 1;

  if (source < 0)
    return rt_fail_errno (error, _ ("Cannot read %s"), from);
  target =
      open (to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, info->st_mode & S_IXUSR ? 0755 : 0644);
  for (off_t left = info->st_size; target >= 0 && left > 0 && sent > 0; left -= sent)
    sent = sendfile (target, source, NULL, left);
  return (target >= 0 && sent >= 0) || rt_fail_errno (error, _ ("Cannot copy %s"), from);
}

static gboolean
copy_link (RtTreeCopy *copy, const char *root, const char *from, const char *to, GError **error)
{
  g_autofree char *real = realpath (from, NULL);
  const char *relative = from + strlen (root) + 1;
  g_autoptr (GString) target = g_string_new (copy->root_copy != NULL ? copy->root_copy : ".");

  if (real == NULL)
    return TRUE;
  if (!rt_path_is_within (real, root))
    return !copy->strict || fail_outside (relative, error);
  for (const char *c = relative; copy->root_copy == NULL && *c != '\0'; c++)
    if (*c == '/')
      g_string_append (target, "/..");
  g_string_append (target, real + strlen (root));
  return symlink (target->str, to) == 0 || rt_fail_errno (error, _ ("Cannot copy %s"), from);
}

static gboolean
copy_folder (RtTreeCopy *copy, const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (GPtrArray) names = rt_tree_list (from, error);

  if (names == NULL || !rt_file_make_folder (to, error))
    return FALSE;
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *source = g_build_filename (from, name, NULL);
      g_autofree char *target = g_build_filename (to, name, NULL);
      gboolean copied = TRUE;
      struct stat info;

      if (g_str_equal (name, ".git")
          || (copy->skipped != NULL && g_strv_contains (copy->skipped, name)))
        continue;
      if (g_cancellable_set_error_if_cancelled (copy->cancellable, error))
        return FALSE;
      if (lstat (source, &info) != 0)
        return rt_fail_errno (error, _ ("Cannot read %s"), source);
      if (!rt_tree_count (&copy->size, info.st_size, error))
        return FALSE;
      if (copy->progress != NULL && copy->size.files % 1000 == 0)
        copy->progress (copy->size.files, copy->user_data);
      if (S_ISDIR (info.st_mode))
        copied = copy_folder (copy, root, source, target, error);
      else if (S_ISLNK (info.st_mode))
        copied = copy_link (copy, root, source, target, error);
      else if (S_ISREG (info.st_mode))
        copied =
            (copy->share && link (source, target) == 0) || copy_file (source, target, &info, error);
      if (!copied)
        return FALSE;
    }
  return TRUE;
}

gboolean
rt_tree_copy (RtTreeCopy *copy, const char *from, const char *to, GError **error)
{
  g_autofree char *root = rt_path_resolve_folder (copy->root, error);
  g_autofree char *source = root != NULL ? rt_path_resolve_folder (from, error) : NULL;

  if (source == NULL)
    return FALSE;
  if (!rt_path_is_within (source, root))
    return fail_outside (from, error);
  return copy_folder (copy, root, source, to, error);
}
