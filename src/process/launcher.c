#include "process/launcher.h"

#include "base/error.h"
#include "base/paths.h"
#include "process/environment.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

static void
child_setup_cb (gpointer unused)
{
  setsid ();
}

static void
set_variable_cb (gpointer name, gpointer value, gpointer launcher)
{
  if (value != NULL)
    g_subprocess_launcher_setenv (launcher, name, value, TRUE);
  else
    g_subprocess_launcher_unsetenv (launcher, name);
}

GSubprocess *
rt_launcher_spawn (const RtCommand *command, GSubprocessFlags flags, const int *fds, guint fd_count,
                   GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_auto (GStrv) environment = rt_environment_dup ();
  g_autofree const char **argv =
      g_memdup2 (command->argv->pdata, (command->argv->len + 1) * sizeof *argv);
  g_autofree char *program =
      strchr (argv[0], '/') != NULL ? g_strdup (argv[0]) : rt_environment_find_program (argv[0]);

  for (guint i = 0; i < fd_count; i++)
    g_subprocess_launcher_take_fd (launcher, fcntl (fds[i], F_DUPFD_CLOEXEC, 3), (int) (3 + i));
  if (program == NULL)
    {
      rt_fail (error, RT_ERROR_SETUP, _ ("%s is not installed, or is not in your PATH"), argv[0]);
      return NULL;
    }
  argv[0] = program;
  g_subprocess_launcher_set_environ (launcher, environment);
  g_subprocess_launcher_setenv (launcher, "RATCHET_HOME", rt_home (), TRUE);
  if (command->cwd != NULL)
    {
      g_subprocess_launcher_set_cwd (launcher, command->cwd);
      g_subprocess_launcher_setenv (launcher, "PWD", command->cwd, TRUE);
    }
  g_hash_table_foreach (command->env, set_variable_cb, launcher);
  g_subprocess_launcher_set_child_setup (launcher, child_setup_cb, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, argv, error);
}

pid_t
rt_launcher_get_pid (GSubprocess *process)
{
  const char *identifier = g_subprocess_get_identifier (process);

  return identifier != NULL ? (pid_t) g_ascii_strtoll (identifier, NULL, 10) : 0;
}
