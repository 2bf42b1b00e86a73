#include "git/repo/budget.h"

#include "base/files.h"
#include "base/paths.h"
#include "budget/approvals.h"
#include "git/change.h"
#include "process/environment.h"

#define ATTRIBUTES_LIMIT (1 << 20)

gboolean
rt_is_budget_file (const char *path)
{
  g_autofree char *name = g_path_get_basename (path != NULL ? path : "");

  return g_str_equal (name, RT_BUDGET_CONFIG) || g_str_equal (name, RT_BUDGET_LOG);
}

static char *
find_global_attributes (const char *project)
{
  g_autofree char *config = rt_environment_get ("XDG_CONFIG_HOME");
  g_autofree char *named = rt_git_read (
      rt_git_new (project, "config", "--path", "core.attributesFile", NULL), NULL, NULL);

  if (named != NULL)
    return g_canonicalize_filename (named, project);
  return config != NULL && *config != '\0'
             ? g_build_filename (config, "git/attributes", NULL)
             : g_build_filename (g_get_home_dir (), ".config/git/attributes", NULL);
}

gboolean
rt_budget_driver_write (const char *project, const char *path, GError **error)
{
  g_autofree char *global = find_global_attributes (project);
  g_autofree char *own = rt_file_read (global, ATTRIBUTES_LIMIT, NULL, NULL);
  g_autofree char *text =
      g_strdup_printf ("%s\n%s merge=%s\n%s merge=%s\n", own != NULL ? own : "", RT_BUDGET_CONFIG,
                       RT_BUDGET_MERGE_DRIVER, RT_BUDGET_LOG, RT_BUDGET_MERGE_DRIVER);

  return rt_file_write (path, text, -1, error);
}

void
rt_budget_driver_use (RtCommand *command, const char *path)
{
  g_autofree char *program = rt_command_path ();
  g_autoptr (GString) driver = g_string_new (NULL);
  g_autofree char *quoted = g_shell_quote (program);
  g_autofree char *attributes = g_strconcat ("core.attributesFile=", path, NULL);

  g_string_printf (driver, "merge." RT_BUDGET_MERGE_DRIVER ".driver=%s", quoted);
  g_string_replace (driver, "%", "%%", 0);
  g_string_append (driver, " budget merge %O %A %B %P");
  rt_git_configure (command, driver->str);
  rt_git_configure (command, attributes);
}

static void
flag_file (const char *checkout, const char *file, const char *fork, GHashTable *seen,
           GPtrArray *flags)
{
  g_autofree char *path = NULL;
  char *folder;

  if (!rt_is_budget_file (file))
    return;
  path = g_build_filename (checkout, file, NULL);
  folder = g_path_get_dirname (path);
  if (g_hash_table_add (seen, folder) && g_file_test (folder, G_FILE_TEST_IS_DIR))
    rt_budget_flag (folder, fork, flags);
}

GStrv
rt_changes_flag_budgets (GPtrArray *changes, const char *checkout, const char *fork)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *flags = g_ptr_array_new ();

  for (guint i = 0; i < changes->len; i++)
    {
      flag_file (checkout, RT_CHANGE (changes->pdata[i])->path, fork, seen, flags);
      flag_file (checkout, RT_CHANGE (changes->pdata[i])->old_path, fork, seen, flags);
    }
  g_ptr_array_add (flags, NULL);
  return (GStrv) g_ptr_array_free (flags, FALSE);
}
