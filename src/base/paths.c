#include "base/paths.h"

#include "base/error.h"
#include "base/sandbox.h"
#include "prefix.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

/* Resolves the links in as much of an absolute path as exists. */
static char *
resolve (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_parent = NULL;
  char *real = realpath (path, NULL);

  if (real != NULL)
    return real;
  real_parent = resolve (parent);
  return g_build_filename (real_parent, name, NULL);
}

static gpointer
find_home (gpointer unused)
{
  const char *chosen = g_getenv ("RATCHET_HOME");
  g_autofree char *home =
      rt_path_expand (chosen != NULL && *chosen != '\0' ? chosen : "~/.ratchet");

  return resolve (home);
}

const char *
rt_home (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, find_home, NULL);
}

char *
rt_home_path (const char *first, ...)
{
  g_autofree char *relative = NULL;
  va_list args;

  va_start (args, first);
  relative = g_build_filename_valist (first, &args);
  va_end (args);
  return g_build_filename (rt_home (), relative, NULL);
}

gboolean
rt_home_create (GError **error)
{
  if (g_mkdir_with_parents (rt_home (), 0700) == 0)
    return TRUE;
  return rt_fail (error, RT_ERROR_SETUP,
                  _ ("Cannot create ratchet’s folder %s: %s. Set RATCHET_HOME to use another."),
                  rt_home (), g_strerror (errno));
}

static gpointer
find_prefix (gpointer unused)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "");
  static const char *const places[] = { "/" PACKAGE_LIBEXECDIR, "/" PACKAGE_BINDIR };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (g_str_has_suffix (folder, places[i]))
      return g_strndup (folder, strlen (folder) - strlen (places[i]));
  return g_strdup (PACKAGE_PREFIX);
}

static char *
prefix_path (const char *folder, const char *relative)
{
  static GOnce once = G_ONCE_INIT;

  return g_build_filename ("/", g_once (&once, find_prefix, NULL), folder, relative, NULL);
}

char *
rt_command_path (void)
{
  return rt_sandbox_is_active () ? rt_sandbox_export_command ()
                                 : prefix_path (PACKAGE_BINDIR, "ratchet");
}

char *
rt_libexec_path (const char *program)
{
  return prefix_path (PACKAGE_LIBEXECDIR, program);
}

char *
rt_keeper_path (void)
{
  g_autofree char *installed = rt_libexec_path ("ratchet-keeper");

  return rt_sandbox_export (installed);
}

char *
rt_data_path (const char *relative)
{
  return prefix_path (PACKAGE_DATADIR, relative);
}

void
rt_i18n_init (void)
{
  g_autofree char *translations = prefix_path (PACKAGE_LOCALEDIR, NULL);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
rt_path_expand (const char *path)
{
  g_autofree char *expanded = NULL;

  if (rt_path_is_within (path, "~"))
    path = expanded = g_strconcat (g_get_home_dir (), path + 1, NULL);
  return g_canonicalize_filename (path, NULL);
}

char *
rt_path_abbreviate (const char *path)
{
  const char *home = g_get_home_dir ();

  if (strlen (home) > 1 && rt_path_is_within (path, home))
    return g_strconcat ("~", path + strlen (home), NULL);
  return g_strdup (path);
}

char *
rt_path_resolve_folder (const char *path, GError **error)
{
  g_autofree char *expanded = rt_path_expand (path);
  g_autofree char *real = realpath (expanded, NULL);

  if (real == NULL)
    rt_fail (error, RT_ERROR_USAGE, _ ("Cannot open the folder %s: %s"), path, g_strerror (errno));
  else if (!g_file_test (real, G_FILE_TEST_IS_DIR))
    rt_fail (error, RT_ERROR_USAGE, _ ("%s is not a folder"), path);
  else
    return g_steal_pointer (&real);
  return NULL;
}

gboolean
rt_path_is_within (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return g_str_has_prefix (path, folder)
         && (path[length] == '\0' || path[length] == '/' || g_str_equal (folder, "/"));
}
