/* Reaching the engine, and starting one if none runs. */
#include "base/error.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "process/launcher.h"

#include <glib/gi18n.h>
#include <signal.h>

/* An engine can leave between saying that it is ready and our connecting. */
#define MAX_STARTS 3

/* NULL once the engine is ready; else all that it said instead. */
static char *
read_until_ready (GInputStream *output)
{
  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (output);
  g_autoptr (GString) said = g_string_new (NULL);

  while (TRUE)
    {
      g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

      if (line == NULL)
        return g_strdup (g_strchomp (said->str));
      if (g_str_has_prefix (line, "ready"))
        return NULL;
      g_string_append_printf (said, "%s\n", line);
    }
}

static gboolean
start_engine (GError **error)
{
  g_autofree char *program = rt_libexec_path ("ratchet-engine");
  /* A sandbox keeps its caller's output open for as long as anything runs in it, so in a Flatpak
   * the engine gets a sandbox of its own. */
  g_auto (GStrv) in_sandbox = rt_sandbox_is_active () ? rt_sandbox_dup_run_command (program) : NULL;
  g_autoptr (RtCommand) command =
      rt_command_newv ("/", in_sandbox != NULL ? (const char *const *) in_sandbox
                                               : (const char *[]){ program, NULL });
  g_autoptr (GSubprocess) engine = NULL;
  g_autofree char *said = NULL;
  const char *claude = g_getenv ("RATCHET_CLAUDE");
  g_autofree char *claude_path =
      claude != NULL && strchr (claude, '/') != NULL ? rt_path_expand (claude) : g_strdup (claude);

  rt_command_add (command, "--on-demand", NULL);

  /* The engine is as much the owner's as this command is. */
  rt_command_setenv (command, RT_TOKEN_VARIABLE, g_getenv (RT_TOKEN_VARIABLE));
  rt_command_setenv (command, "RATCHET_CLAUDE", claude_path);
  engine = rt_launcher_spawn (
      command, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL, 0, error);
  if (engine == NULL)
    return FALSE;
  said = read_until_ready (g_subprocess_get_stdout_pipe (engine));
  /* What we started is then only flatpak-spawn, without which the engine lives on. */
  if (said == NULL && in_sandbox != NULL)
    g_subprocess_force_exit (engine);
  if (said == NULL)
    return TRUE;
  g_subprocess_wait (engine, NULL, NULL);
  return rt_fail (error,
                  g_subprocess_get_if_exited (engine) && g_subprocess_get_exit_status (engine) == 2
                      ? RT_ERROR_SETUP
                      : RT_ERROR_FAILED,
                  "%s", *said != '\0' ? said : _ ("The engine did not start"));
}

static gboolean
connect_engine (RtCli *cli, GError **error)
{
  for (guint starts = 0; cli->client == NULL && (cli->client = rt_client_connect ()) == NULL;
       starts++)
    {
      if (starts == MAX_STARTS)
        return rt_fail (error, RT_ERROR_FAILED,
                        _ ("The engine starts, but does not answer. See engine.log in %s."),
                        rt_home ());
      if (!start_engine (error))
        return FALSE;
    }
  rt_client_set_deadline (cli->client, cli->deadline);

  /* GSocket has just ignored it, and nothing else would end `ratchet events | head`. */
  signal (SIGPIPE, SIG_DFL);
  return TRUE;
}

JsonNode *
rt_cli_stream (RtCli *cli, const char *operation, JsonObject *args, RtClientItemFunc item_func,
               gpointer user_data, GError **error)
{
  g_autoptr (JsonObject) taken = args;

  return connect_engine (cli, error)
             ? rt_client_call (cli->client, operation, taken, item_func, user_data, error)
             : NULL;
}

JsonNode *
rt_cli_call (RtCli *cli, const char *operation, JsonObject *args, GError **error)
{
  return rt_cli_stream (cli, operation, args, NULL, NULL, error);
}

JsonNode *
rt_cli_follow (RtCli *cli, const char *operation, JsonObject *args, RtClientItemFunc item_func,
               gpointer user_data, GError **error)
{
  for (guint quick_losses = 1;; quick_losses++)
    {
      gint64 began = g_get_monotonic_time ();
      g_autoptr (GError) cause = NULL;
      JsonNode *result =
          rt_cli_stream (cli, operation, args != NULL ? json_object_ref (args) : NULL, item_func,
                         user_data, &cause);

      if (result != NULL)
        return result;
      if (g_get_monotonic_time () - began > G_TIME_SPAN_SECOND)
        quick_losses = 0;

      /* An engine that crashes on this very call is not started for ever. */
      if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE) || quick_losses > 20)
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      g_clear_pointer (&cli->client, rt_client_free);
    }
}

gboolean
rt_cli_show (RtCli *cli, const char *operation, JsonObject *args, void (*print) (JsonNode *result),
             GError **error)
{
  g_autoptr (JsonNode) result = rt_cli_call (cli, operation, args, error);

  if (result != NULL && cli->json)
    rt_print_json (result);
  else if (result != NULL && print != NULL)
    print (result);
  return result != NULL;
}
