#include "process/launcher.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "process/environment.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static void
child_setup_cb (gpointer unused)
{
  setsid ();
}

static void
set_variable_cb (gpointer name, gpointer value, gpointer data)
{
  GStrv *environment = data;

  *environment = value != NULL ? g_environ_setenv (*environment, name, value, TRUE)
                               : g_environ_unsetenv (*environment, name);
}

static GStrv
build_environment (const RtCommand *command)
{
  GStrv environment = command->ours ? g_get_environ () : rt_environment_dup ();

  environment = g_environ_setenv (environment, "RATCHET_HOME", rt_home (), TRUE);
  if (command->cwd != NULL)
    environment = g_environ_setenv (environment, "PWD", command->cwd, TRUE);
  g_hash_table_foreach (command->env, set_variable_cb, &environment);
  return environment;
}

/* flatpak-spawn refuses an entry with no name, and D-Bus carries only UTF-8. */
static gboolean
can_reach_host (const char *variable)
{
  return *variable != '=' && strchr (variable, '=') != NULL && g_utf8_validate (variable, -1, NULL);
}

/* The environment goes through a file in memory, since every user can read arguments. */
static gboolean
add_host_spawn (GSubprocessLauncher *launcher, GPtrArray *argv, const char *cwd, GStrv environment,
                guint fd_count, GError **error)
{
  g_auto (RtFd) variables = memfd_create ("environment", MFD_CLOEXEC);
  gboolean written = variables >= 0;

  for (guint i = 0; written && environment[i] != NULL; i++)
    if (can_reach_host (environment[i]))
      written = rt_fd_write (variables, environment[i], strlen (environment[i]) + 1);
  if (!written || lseek (variables, 0, SEEK_SET) != 0)
    return rt_fail_errno (error, _ ("Cannot pass the environment to the host"));
  g_subprocess_launcher_take_fd (launcher, fcntl (variables, F_DUPFD_CLOEXEC, 3),
                                 (int) (3 + fd_count));
  g_ptr_array_add (argv, g_strdup ("flatpak-spawn"));
  g_ptr_array_add (argv, g_strdup ("--host"));
  g_ptr_array_add (argv, g_strdup ("--clear-env"));
  g_ptr_array_add (argv, g_strdup_printf ("--env-fd=%u", 3 + fd_count));
  for (guint i = 0; i < fd_count; i++)
    g_ptr_array_add (argv, g_strdup_printf ("--forward-fd=%u", 3 + i));
  if (cwd != NULL)
    g_ptr_array_add (argv, g_strconcat ("--directory=", cwd, NULL));
  return TRUE;
}

GSubprocess *
rt_launcher_spawn (const RtCommand *command, GSubprocessFlags flags, const int *fds, guint fd_count,
                   GError **error)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (command->argv->len, g_free, TRUE);
  g_auto (GStrv) environment = build_environment (command);
  const char *name = command->argv->pdata[0];
  g_autofree char *program =
      strchr (name, '/') != NULL ? g_strdup (name) : rt_environment_find_program (name);
  const char *folder = command->cwd != NULL ? command->cwd : ".";

  /* GLib does without a fork only if it has no folder to enter, nor descriptors to close. */
  gboolean quick = command->quick && !rt_sandbox_is_active () && access (folder, X_OK) == 0
                   && program != NULL && access (program, X_OK) == 0;
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (flags | (quick ? G_SUBPROCESS_FLAGS_INHERIT_FDS : 0));

  if (program == NULL)
    {
      rt_fail (error, RT_ERROR_SETUP, _ ("%s is not installed, or is not in your PATH"), name);
      return NULL;
    }
  if (command->ours || !rt_sandbox_is_active ())
    g_subprocess_launcher_set_environ (launcher, environment);
  else if (!add_host_spawn (launcher, argv, command->cwd, environment, fd_count, error))
    return NULL;
  if (quick)
    {
      g_ptr_array_add (argv, rt_libexec_path ("ratchet-starter"));
      g_ptr_array_add (argv, g_strdup_printf ("%u", 3 + fd_count));
      g_ptr_array_add (argv, g_strdup (folder));
    }
  else
    {
      g_subprocess_launcher_set_cwd (launcher, command->cwd);
      g_subprocess_launcher_set_child_setup (launcher, child_setup_cb, NULL, NULL);
    }
  g_ptr_array_add (argv, g_steal_pointer (&program));
  for (guint i = 1; i < command->argv->len; i++)
    g_ptr_array_add (argv, g_strdup (command->argv->pdata[i]));
  if (command->input_fd > 0)
    g_subprocess_launcher_take_stdin_fd (launcher, fcntl (command->input_fd, F_DUPFD_CLOEXEC, 3));
  for (guint i = 0; i < fd_count; i++)
    g_subprocess_launcher_take_fd (launcher, fcntl (fds[i], F_DUPFD_CLOEXEC, 3), (int) (3 + i));
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv->pdata, error);
}

pid_t
rt_launcher_get_pid (GSubprocess *process)
{
  const char *identifier = g_subprocess_get_identifier (process);

  return identifier != NULL ? (pid_t) g_ascii_strtoll (identifier, NULL, 10) : 0;
}

gboolean
rt_launcher_end_group (pid_t group)
{
  /* flatpak-spawn passes SIGTERM to its program alone, and SIGINT to that program's group. */
  if (rt_sandbox_is_active ())
    killpg (group, SIGINT);
  return killpg (group, SIGTERM) == 0;
}
