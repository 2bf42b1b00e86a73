#include "git/repo/modules.h"

char *
rt_checkout_dup_modules_path (const RtCheckout *checkout)
{
  return g_build_filename (checkout->git_dir ?: checkout->path, "modules", NULL);
}

static void
collect (const char *folder, GPtrArray *repos)
{
  g_autofree char *head = g_build_filename (folder, "HEAD", NULL);
  g_autofree char *nested = g_build_filename (folder, "modules", NULL);
  gboolean is_repo = g_file_test (head, G_FILE_TEST_IS_REGULAR);
  const char *parent = is_repo ? nested : folder;
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);
  const char *name;

  if (is_repo)
    g_ptr_array_add (repos, g_strdup (folder));
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (parent, name, NULL);

      collect (child, repos);
    }
}

GPtrArray *
rt_modules_list (const char *folder)
{
  GPtrArray *repos = g_ptr_array_new_with_free_func (g_free);

  collect (folder, repos);
  return repos;
}
