#include "base/sandbox.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/problems.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define INFO_FILE "/.flatpak-info"

static gpointer
load_info (gpointer unused)
{
  g_autoptr (GKeyFile) info = g_key_file_new ();

  return g_key_file_load_from_file (info, INFO_FILE, G_KEY_FILE_NONE, NULL)
             ? g_steal_pointer (&info)
             : NULL;
}

static GKeyFile *
get_info (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_info, NULL);
}

gboolean
rt_sandbox_is_active (void)
{
  return get_info () != NULL;
}

static char *
dup_version (void)
{
  g_autofree char *commit = g_key_file_get_string (get_info (), "Instance", "app-commit", NULL);

  return g_strndup (commit != NULL ? commit : "unknown", 12);
}

static gboolean
copy_tree (const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_autoptr (GDir) entries =
      g_file_test (from, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (from, 0, NULL);
  const char *name;

  if (entries == NULL)
    return g_file_copy (source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
  if (!g_file_make_directory (target, NULL, error))
    return FALSE;
  while ((name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *child_from = g_build_filename (from, name, NULL);
      g_autofree char *child_to = g_build_filename (to, name, NULL);

      if (!copy_tree (child_from, child_to, error))
        return FALSE;
    }
  return TRUE;
}

static void
copy_whole (const char *from, const char *to)
{
  g_autofree char *partial = g_strdup_printf ("%s.partial-%08x", to, g_random_int ());
  g_autoptr (GError) error = NULL;

  if (rt_file_make_parents (to, &error) && copy_tree (from, partial, &error))
    g_rename (partial, to);
  else
    rt_problem_report (_ ("Cannot copy %s to where the host can use it: %s"), from, error->message);
  rt_file_remove_tree (partial, NULL);
}

char *
rt_sandbox_export (const char *installed_path)
{
  g_autofree char *version = NULL;
  g_autofree char *name = NULL;
  char *copy;

  if (!rt_sandbox_is_active ())
    return g_strdup (installed_path);

  /* Each export has a folder of its own, so that none is a part of another. */
  version = dup_version ();
  name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, installed_path, -1);
  name[8] = '\0';
  copy = rt_home_path ("host", version, name, strrchr (installed_path, '/') + 1, NULL);
  if (!g_file_test (copy, G_FILE_TEST_EXISTS))
    copy_whole (installed_path, copy);
  return copy;
}

GStrv
rt_sandbox_dup_run_command (const char *program)
{
  g_autofree char *app = g_key_file_get_string (get_info (), "Application", "name", NULL);
  g_autofree char *branch = g_key_file_get_string (get_info (), "Instance", "branch", NULL);
  g_autofree char *command = g_strconcat ("--command=", program, NULL);
  g_autofree char *ref = g_strconcat (app != NULL ? app : APP_ID, "//", branch, NULL);

  return g_strdupv ((GStrv) (const char *[]){ "flatpak", "run", command, ref, NULL });
}

static gpointer
write_command (gpointer unused)
{
  char *path = rt_home_path ("bin", "ratchet", NULL);
  g_autofree char *keeper_copy = rt_keeper_path ();
  g_autofree char *keeper = g_shell_quote (keeper_copy);
  g_autofree char *home = g_shell_quote (rt_home ());
  g_auto (GStrv) words = rt_sandbox_dup_run_command ("ratchet");
  g_autofree char *run = g_strjoinv (" ", words);
  g_autofree char *old = NULL;
  g_autoptr (GError) error = NULL;

  /* The engine cannot see the host's processes, so the keeper is asked here who is calling. */
  g_autofree char *script = g_strdup_printf (
      "#!/bin/sh\n"
      "export RATCHET_HOME=%s RATCHET_HOST_PATH=\"$PATH\"\n"
      "if %s --is-kept \"$RATCHET_HOME\"; then export RATCHET_TOKEN=\"${RATCHET_TOKEN:-program}\"; fi\n"
      "exec %s \"$@\"\n",
      home, keeper, run);

  if (g_file_get_contents (path, &old, NULL, NULL) && g_str_equal (old, script))
    return path;
  if (!rt_file_make_parents (path, &error)
      || !g_file_set_contents_full (path, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, &error))
    rt_problem_report ("%s", error->message);
  return path;
}

char *
rt_sandbox_export_command (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_strdup (g_once (&once, write_command, NULL));
}

void
rt_sandbox_prune (void)
{
  g_autofree char *folder = rt_home_path ("host", NULL);
  g_autoptr (GDir) versions = rt_sandbox_is_active () ? g_dir_open (folder, 0, NULL) : NULL;
  g_autofree char *current = versions != NULL ? dup_version () : NULL;
  const char *version;

  while (versions != NULL && (version = g_dir_read_name (versions)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, version, NULL);

      if (g_str_equal (version, current))
        continue;

      /* The command names a keeper, which may be among these. */
      g_free (rt_sandbox_export_command ());
      rt_file_remove_tree (path, NULL);
    }
}

char *
rt_sandbox_map_host_path (const char *path)
{
  static const char *const replaced[] = { "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc" };

  for (guint i = 0; rt_sandbox_is_active () && i < G_N_ELEMENTS (replaced); i++)
    if (rt_path_is_within (path, replaced[i]))
      return g_strconcat ("/run/host", path, NULL);
  return g_strdup (path);
}
