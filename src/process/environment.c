#include "process/environment.h"

#include "base/paths.h"
#include "base/sandbox.h"
#include "base/text.h"

#include <unistd.h>

#define LOGIN_TIMEOUT_MS 5000

/* Start-up files print things. What follows this is the environment. */
#define MARKER "ratchet-environment-follows"

static GMutex mutex;
static GStrv environment;
static GPtrArray *waiting; /* GTasks, while the login shell runs. */

/* What Flatpak sets or redirects, and so is true only inside the sandbox. */
static gboolean
is_sandbox_variable (const char *name)
{
  return g_regex_match_simple (
      "^(FLATPAK_|XDG_|HOST_XDG_|P11_KIT_SERVER_|WAYLAND_|LD_|GI_|GST_|GIO_|GTK_|GDK_"
      "|ALSA_|PULSE_|DBUS_|AT_SPI_|__EGL|DCONF_|RATCHET_HOST_)"
      "|^(PATH|SHELL|PS1|TMPDIR|DISPLAY|XAUTHORITY|SSH_AUTH_SOCK|PYTHONUSERBASE|container)$",
      name, 0, 0);
}

/* The host session's environment, with whatever else `flatpak run` was given. */
static GStrv
read_host_environment (void)
{
  g_autoptr (GSubprocess) probe =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "flatpak-spawn", "--host",
                        "--directory=/", "env", "-0", NULL);
  g_autoptr (GStrvBuilder) variables = g_strv_builder_new ();
  g_auto (GStrv) ours = g_listenv ();
  g_autoptr (GBytes) output = NULL;
  const char *text = NULL;
  gsize length = 0;
  GStrv host;

  if (probe != NULL && g_subprocess_communicate (probe, NULL, NULL, &output, NULL, NULL))
    text = g_bytes_get_data (output, &length);
  for (gsize at = 0; at < length && text[length - 1] == '\0'; at += strlen (text + at) + 1)
    g_strv_builder_add (variables, text + at);
  host = g_strv_builder_end (variables);
  for (guint i = 0; ours[i] != NULL; i++)
    if (!is_sandbox_variable (ours[i]))
      host = g_environ_setenv (host, ours[i], g_getenv (ours[i]), TRUE);
  if (g_getenv ("RATCHET_HOST_PATH") != NULL)
    host = g_environ_setenv (host, "PATH", g_getenv ("RATCHET_HOST_PATH"), TRUE);
  return host;
}

static GMutexLocker *
lock (void)
{
  GMutexLocker *locker = g_mutex_locker_new (&mutex);

  if (environment == NULL)
    environment = rt_sandbox_is_active () ? read_host_environment () : g_get_environ ();
  return locker;
}

void
rt_environment_init (void)
{
  g_mutex_locker_free (lock ());

  /* The sandbox's /tmp is its own, and git on the host has to find our temporary files. */
  if (rt_sandbox_is_active ())
    g_setenv ("TMPDIR", g_get_user_cache_dir (), TRUE);
}

GStrv
rt_environment_dup (void)
{
  g_autoptr (GMutexLocker) locker = lock ();

  return g_strdupv (environment);
}

char *
rt_environment_get (const char *name)
{
  g_autoptr (GMutexLocker) locker = lock ();

  return g_strdup (g_environ_getenv (environment, name));
}

static gboolean
is_program (const char *path)
{
  g_autofree char *visible = rt_sandbox_map_host_path (path);

  /* From inside a sandbox, a link among the host's system files cannot be followed. */
  if (rt_sandbox_is_active () && g_file_test (visible, G_FILE_TEST_IS_SYMLINK))
    return TRUE;
  return access (visible, X_OK) == 0 && g_file_test (visible, G_FILE_TEST_IS_REGULAR);
}

char *
rt_environment_find_program (const char *program)
{
  g_autofree char *search = rt_environment_get ("PATH");
  g_auto (GStrv) folders =
      g_strsplit (search != NULL ? search : "/usr/local/bin:/usr/bin:/bin", ":", -1);

  if (strchr (program, '/') != NULL)
    {
      g_autofree char *path = rt_path_expand (program);

      return is_program (path) ? g_steal_pointer (&path) : NULL;
    }
  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folders[i], program, NULL);

      /* A relative entry would find programs in whatever repo is being worked on. */
      if (g_path_is_absolute (folders[i]) && is_program (path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* Folders that only we have, as from an active virtual environment, stay in front. An empty
 * one is left out: it would stand for whatever repo is being worked on. */
static char *
merge_paths (const char *ours, const char *login)
{
  g_auto (GStrv) our_folders = g_strsplit (ours, ":", -1);
  g_auto (GStrv) login_folders = g_strsplit (login, ":", -1);
  GString *merged = g_string_new (NULL);

  for (guint i = 0; our_folders[i] != NULL; i++)
    if (*our_folders[i] != '\0'
        && !g_strv_contains ((const char *const *) login_folders, our_folders[i]))
      rt_text_append_item (merged, ":", our_folders[i]);
  for (guint i = 0; login_folders[i] != NULL; i++)
    if (*login_folders[i] != '\0')
      rt_text_append_item (merged, ":", login_folders[i]);
  return g_string_free (merged, FALSE);
}

static GStrv
merge_variable (GStrv variables, const char *assignment)
{
  static const char *const shells_own[] = {
    "_", "PWD", "OLDPWD", "SHLVL", RT_TOKEN_VARIABLE, NULL
  };
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  g_autofree char *merged = NULL;
  const char *ours;

  if (g_strv_length (parts) != 2 || g_strv_contains (shells_own, parts[0]))
    return variables;
  ours = g_environ_getenv (variables, parts[0]);
  if (ours != NULL && g_str_equal (parts[0], "PATH"))
    merged = merge_paths (ours, parts[1]);
  return g_environ_setenv (variables, parts[0], merged != NULL ? merged : parts[1], merged != NULL);
}

GStrv
rt_environment_merge_login (GStrv variables, const RtOutput *output)
{
  char *marker = memmem (output->out, output->out_length, MARKER, sizeof MARKER);

  if (marker != NULL)
    for (char *at = marker + sizeof MARKER, *field;
         (field = rt_output_next_field (output, &at)) != NULL;)
      variables = merge_variable (variables, field);
  return variables;
}

static void
login_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  g_autoptr (RtOutput) output = rt_run_finish (result, NULL);
  g_autoptr (GPtrArray) tasks = g_steal_pointer (&waiting);

  if (output != NULL)
    {
      g_autoptr (GMutexLocker) locker = lock ();

      environment = rt_environment_merge_login (environment, output);
    }
  for (guint i = 0; i < tasks->len; i++)
    g_task_return_boolean (tasks->pdata[i], TRUE);
}

static void
ask_shell_cb (gpointer unused)
{
  g_autofree char *shell = rt_environment_get ("SHELL");

  /* Without -i, bash skips .bashrc, where nvm and its like put themselves. */
  g_autoptr (RtCommand) command =
      rt_command_new (g_get_home_dir (), shell != NULL ? shell : "/bin/sh", "-i", "-l", "-c",
                      "printf '%s\\0' " MARKER "; env -0", NULL);

  command->timeout_ms = LOGIN_TIMEOUT_MS;
  rt_run_async (command, NULL, login_cb, NULL);
}

void
rt_environment_add_login (void)
{
  waiting = g_ptr_array_new_with_free_func (g_object_unref);

  /* A fork makes every page of memory dear to write again, which start-up would pay for. */
  g_idle_add_once (ask_shell_cb, NULL);
}

void
rt_environment_ready_async (GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  if (waiting != NULL)
    g_ptr_array_add (waiting, g_steal_pointer (&task));
  else
    g_task_return_boolean (task, TRUE);
}

typedef struct
{
  GTask *task;
  GTaskThreadFunc func;
} Work;

static void
start_work_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Work *work = data;
  g_autoptr (GTask) task = work->task;

  g_task_run_in_thread (task, work->func);
}

void
rt_environment_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  Work work = { g_object_ref (task), func };

  rt_environment_ready_async (start_work_cb, g_memdup2 (&work, sizeof work));
}
