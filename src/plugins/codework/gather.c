#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "plugins/codework/module.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct
{
  char *limit;
  GHashTable *files;    /* Absolute paths. */
  GHashTable *packages; /* The names of those that are imported. */
  guint count;
  guint64 bytes;
} Gathering;

static Gathering
gathering_start (const char *limit)
{
  return (Gathering){ limit != NULL ? realpath (limit, NULL) : NULL,
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

static void
gathering_clear (Gathering *self)
{
  g_free (self->limit);
  g_hash_table_unref (self->files);
  g_hash_table_unref (self->packages);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gathering, gathering_clear)

void
rt_module_free (RtModule *self)
{
  g_free (self->root);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_free (self->entry);
  g_clear_pointer (&self->package, json_object_unref);
  g_clear_pointer (&self->dependencies, json_object_unref);
  g_free (self->digest);
  g_free (self);
}

static gboolean
count_in (Gathering *self, guint64 bytes, GError **error)
{
  return (++self->count <= RT_MODULE_MAX_FILES && (self->bytes += bytes) <= RT_MODULE_MAX_BYTES)
         || rt_fail (error, RT_ERROR_INVALID,
                     _ ("A CodeWork plugin can hold at most 10,000 files and 100 MiB"));
}

/* What is no file, or lies beyond the limit, is left out: to import it fails later, by name. */
static gboolean
add_file (Gathering *self, const char *path, GError **error)
{
  g_autofree char *real = self->limit != NULL ? realpath (path, NULL) : NULL;
  struct stat info;

  if (stat (path, &info) != 0 || !S_ISREG (info.st_mode)
      || (self->limit != NULL && (real == NULL || !rt_path_is_within (real, self->limit))))
    return TRUE;
  return !g_hash_table_add (self->files, g_strdup (path)) || count_in (self, info.st_size, error);
}

static gboolean
add_folder (Gathering *self, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = count_in (self, 0, error) ? rt_tree_list (folder, error) : NULL;

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
      struct stat info;

      if (g_str_equal (names->pdata[i], ".git") || g_str_equal (names->pdata[i], "node_modules")
          || lstat (path, &info) != 0)
        continue;
      if (!(S_ISDIR (info.st_mode) ? add_folder (self, path, error) : add_file (self, path, error)))
        return FALSE;
    }
  return names != NULL;
}

static char *
name_package (const char *specifier)
{
  const char *slash = strchr (specifier, '/');

  if (*specifier == '@' && slash != NULL)
    slash = strchr (slash + 1, '/');
  return slash != NULL ? g_strndup (specifier, slash - specifier) : g_strdup (specifier);
}

static gboolean
add_imports (Gathering *self, const char *entry, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (queue, g_strdup (entry));
  for (guint i = 0; i < queue->len; i++)
    {
      char *path = queue->pdata[i];
      g_autofree char *folder = g_path_get_dirname (path);
      g_autofree char *text = NULL;
      g_auto (GStrv) imports = NULL;
      gsize length;

      if (!add_file (self, path, error))
        return FALSE;
      if (!g_hash_table_contains (self->files, path) || !rt_spec_is_script (path)
          || !g_hash_table_add (seen, path))
        continue;
      if ((text = rt_file_read (path, RT_MODULE_MAX_BYTES, &length, error)) == NULL)
        return FALSE;
      imports = rt_module_list_imports (text, length);
      for (GStrv import = imports; *import != NULL; import++)
        {
          g_autofree char *target =
              **import == '.' ? g_canonicalize_filename (*import, folder) : NULL;
          char *source = target != NULL ? rt_module_find_source (target) : NULL;

          if (source != NULL)
            g_ptr_array_add (queue, source);
          else if (target == NULL)
            g_hash_table_add (self->packages, name_package (*import));
        }
    }
  return TRUE;
}

static char *
make_relative (const char *path, const char *root)
{
  return g_strdup (path + strlen (root) + !g_str_equal (root, "/"));
}

static GPtrArray *
list_below (Gathering *self, const char *root)
{
  g_autoptr (GList) paths =
      g_list_sort (g_hash_table_get_keys (self->files), (GCompareFunc) strcmp);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  for (GList *path = paths; path != NULL; path = path->next)
    g_ptr_array_add (files, make_relative (path->data, root));
  return files;
}

static char *
digest_files (const char *root, GPtrArray *files, const char *more, GError **error)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = g_build_filename (root, files->pdata[i], NULL);
      gsize length = 0;
      g_autofree char *bytes = rt_file_read (path, RT_MODULE_MAX_BYTES, &length, error);
      g_autofree char *header = g_strdup_printf ("%zu %s", length, (char *) files->pdata[i]);

      if (bytes == NULL)
        return NULL;
      g_checksum_update (sum, (const guchar *) header, (gssize) strlen (header) + 1);
      g_checksum_update (sum, (const guchar *) bytes, (gssize) length);
    }
  g_checksum_update (sum, (const guchar *) more, -1);
  return g_strdup (g_checksum_get_string (sum));
}

char *
rt_module_digest_folder (const char *folder, GError **error)
{
  g_auto (Gathering) gathering = gathering_start (NULL);
  g_autoptr (GPtrArray) files =
      add_folder (&gathering, folder, error) ? list_below (&gathering, folder) : NULL;

  return files != NULL ? digest_files (folder, files, "", error) : NULL;
}

/* Moves `folder` up by one, and says whether it could. */
static gboolean
go_up (char *folder)
{
  char *slash = strrchr (folder, '/');

  if (folder[1] == '\0')
    return FALSE;
  slash[slash == folder] = '\0';
  return TRUE;
}

static char *
find_root (Gathering *self, const char *entry)
{
  g_autoptr (GList) paths = g_hash_table_get_keys (self->files);
  char *root = g_path_get_dirname (entry);

  for (GList *path = paths; path != NULL; path = path->next)
    while (!rt_path_is_within (path->data, root) && go_up (root))
      continue;
  return root;
}

/* Adds those of one list of a package.json that are `wanted`, or with NULL all. */
static void
add_dependencies (JsonObject *dependencies, JsonObject *listed, GHashTable *wanted)
{
  g_autoptr (GList) names = rt_json_list_keys (listed);

  for (GList *name = names; name != NULL; name = name->next)
    if (!g_str_equal (name->data, "effect") && !g_str_equal (name->data, RT_CODEWORK_SDK)
        && (wanted == NULL || g_hash_table_contains (wanted, name->data))
        && !json_object_has_member (dependencies, name->data))
      json_object_set_member (dependencies, name->data,
                              rt_json_of_string (rt_json_string (listed, name->data)));
}

/* A package's own, and whatever else it imports that a package.json above it lists, as Node would
 * find those there. */
static JsonObject *
list_dependencies (Gathering *self, JsonObject *package, const char *entry)
{
  static const char *const lists[] = { "dependencies", "optionalDependencies", "devDependencies",
                                       "peerDependencies" };
  JsonObject *dependencies = json_object_new ();
  g_autofree char *folder = g_strdup (entry);

  add_dependencies (dependencies, rt_json_object (package, "dependencies"), NULL);
  while (go_up (folder) && (self->limit == NULL || rt_path_is_within (folder, self->limit)))
    {
      g_autoptr (JsonObject) above = rt_tree_read_object (folder, "package.json", NULL);

      for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
        add_dependencies (dependencies, rt_json_object (above, lists[i]), self->packages);
      if (rt_tree_has (folder, ".git"))
        break;
    }
  return dependencies;
}

/* The absolute path of its entry. A folder is taken whole. */
static char *
add_start (Gathering *gathering, RtModule *self, const char *path, GError **error)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *entry = NULL;

  if (real == NULL)
    rt_fail_errno (error, _ ("Cannot read %s"), path);
  else if (!g_file_test (real, G_FILE_TEST_IS_DIR) && rt_spec_is_script (real))
    return g_steal_pointer (&real);
  else if (!g_file_test (real, G_FILE_TEST_IS_DIR))
    rt_fail (error, RT_ERROR_INVALID, _ ("%s is not a TypeScript or JavaScript file"), path);
  else if ((!rt_tree_has (real, "package.json")
            || (self->package = rt_tree_read_object (real, "package.json", error)) != NULL)
           && (entry = rt_module_find_entry (real, self->package, error)) != NULL
           && add_folder (gathering, real, error))
    return g_steal_pointer (&entry);
  return NULL;
}

RtModule *
rt_module_gather (const char *path, const char *limit, GError **error)
{
  g_auto (Gathering) gathering = gathering_start (limit);
  g_autoptr (RtModule) self = g_new0 (RtModule, 1);
  g_autofree char *entry = add_start (&gathering, self, path, error);
  g_autofree char *packages = NULL;
  g_autofree char *more = NULL;

  if (entry == NULL || !add_imports (&gathering, entry, error))
    return NULL;
  if (!g_hash_table_contains (gathering.files, entry))
    {
      rt_fail (error, RT_ERROR_REFUSED, _ ("Its first file is no plain file within the plugin"));
      return NULL;
    }
  self->root = find_root (&gathering, entry);
  self->files = list_below (&gathering, self->root);
  self->entry = make_relative (entry, self->root);
  self->dependencies = list_dependencies (&gathering, self->package, entry);
  packages = rt_json_print_object (self->dependencies, FALSE);
  more = g_strconcat (packages, self->entry, NULL);
  self->digest = digest_files (self->root, self->files, more, error);
  return self->digest != NULL ? g_steal_pointer (&self) : NULL;
}
