#include "claude/nested.h"

#include "base/error.h"
#include "process/git.h"

#include <dirent.h>
#include <glib/gi18n.h>

#define MAX_FOLDERS 20000

typedef struct
{
  GHashTable *found;
  GPtrArray *queue; /* Folders to look into. */
} Search;

/* `path` is below the folder that git listed. */
static void
note_path (Search *self, const char *folder, const char *path)
{
  for (const char *at = path; (at = strstr (at, ".claude")) != NULL;)
    {
      gboolean starts_name = at == path || at[-1] == '/';

      at += strlen (".claude");
      if (starts_name && (*at == '/' || *at == '\0'))
        g_hash_table_add (self->found,
                          g_strdup_printf ("%s/%.*s", folder, (int) (at - path), path));
    }
}

static gboolean
ask_git (Search *self, const char *folder)
{
  g_autoptr (RtOutput) output = rt_git_run (rt_git_new (folder, "ls-files", "-z", "-t", "--stage",
                                                        "--others", "--exclude-standard", NULL),
                                            NULL, NULL);

  /* Each entry is "? PATH" or "TAG MODE ID STAGE\tPATH". git does not enter other repos. */
  for (gsize at = 0; output != NULL && at < output->out_length; at += strlen (output->out + at) + 1)
    {
      const char *entry = output->out + at;
      const char *before = strchr (entry, *entry == '?' ? ' ' : '\t');
      const char *path;
      g_autofree char *below = NULL;

      if (before == NULL)
        continue;
      path = before + 1;
      if (*entry == '?' ? g_str_has_suffix (path, "/") : g_str_has_prefix (entry + 1, " 160000"))
        below = g_canonicalize_filename (path, folder);
      note_path (self, folder, path);

      /* A submodule that is not checked out lists itself. */
      if (below != NULL && !g_str_equal (below, folder)
          && !g_file_test (below, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (self->queue, g_steal_pointer (&below));
    }
  return output != NULL;
}

static void
read_folder (Search *self, const char *folder)
{
  DIR *entries = opendir (folder);
  struct dirent *entry;

  while (entries != NULL && (entry = readdir (entries)) != NULL)
    {
      note_path (self, folder, entry->d_name);
      if (entry->d_type == DT_DIR
          && !g_strv_contains ((const char *[]){ ".", "..", ".git", NULL }, entry->d_name))
        g_ptr_array_add (self->queue, g_build_filename (folder, entry->d_name, NULL));
    }
  g_clear_pointer (&entries, closedir);
}

GStrv
rt_claude_list_nested (const char *folder, GError **error)
{
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *own = g_strconcat (folder, "/.claude", NULL);
  g_autofree gpointer *paths = NULL;
  Search self = { found, queue };

  g_ptr_array_add (queue, g_strdup (folder));
  for (guint i = 0; i < queue->len; i++)
    {
      g_autofree char *git = g_build_filename (queue->pdata[i], ".git", NULL);

      if (queue->len - 1 > MAX_FOLDERS)
        {
          rt_fail (
              error, RT_ERROR_REFUSED,
              _ ("more than 20,000 folders outside git are below it, and any may hold skills"));
          return NULL;
        }
      if ((i > 0 && !g_file_test (git, G_FILE_TEST_EXISTS)) || !ask_git (&self, queue->pdata[i]))
        read_folder (&self, queue->pdata[i]);
    }
  g_hash_table_remove (found, own);
  paths = g_hash_table_get_keys_as_array (found, NULL);
  return g_strdupv ((GStrv) paths);
}
