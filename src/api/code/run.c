/* api.run(): a command under a keeper. It belongs to its call, and so ends with the plugin's code.
 */
#include "api/code/operations.h"

#include "base/error.h"
#include "base/paths.h"
#include "plugins/code/code.h"
#include "plugins/parts/program.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define DEFAULT_TIMEOUT_MS (10 * 60 * 1000.0)
#define MAX_TIMEOUT_MS (24 * 60 * 60 * 1000.0)
#define KEPT_BYTES ((gsize) 256 << 10)

typedef struct
{
  RtKept *kept;
  GString *out;
  GString *err;
  guint timeout_ms;
  guint timeout_id; /* 0 once its time is up. */
} Run;

static void
run_free (gpointer data)
{
  Run *run = data;

  g_clear_handle_id (&run->timeout_id, g_source_remove);
  g_signal_handlers_disconnect_by_data (run->kept, run->out);
  g_signal_handlers_disconnect_by_data (run->kept, run->err);
  g_object_unref (run->kept);
  g_string_free (run->out, TRUE);
  g_string_free (run->err, TRUE);
  g_free (run);
}

static const char *
get_tail (const GString *text)
{
  return text->len > KEPT_BYTES
             ? g_utf8_find_next_char (text->str + text->len - KEPT_BYTES - 1, NULL)
             : text->str;
}

static void
output_cb (GString *text, const char *line, RtKept *kept)
{
  if (text->len > 2 * KEPT_BYTES)
    g_string_erase (text, 0, get_tail (text) - text->str);
  g_string_append (text, line);
  if (rt_kept_has_line_ended (kept))
    g_string_append_c (text, '\n');
}

static void
ended_cb (RtCall *call, RtKept *kept)
{
  Run *run = g_object_get_data (G_OBJECT (call), "run");
  int signal = rt_kept_get_exit_signal (kept);

  if (run->timeout_id == 0)
    rt_call_return_error (call, g_error_new (RT_ERROR, RT_ERROR_FAILED,
                                             _ ("It was ended after its time limit of %g seconds"),
                                             run->timeout_ms / 1000.0));
  else
    rt_call_return (
        call,
        rt_json_take_object (rt_json_build (
            "code", rt_json_of_int (signal != 0 ? 128 + signal : rt_kept_get_exit_code (kept)),
            "stdout", rt_json_of_string (get_tail (run->out)), "stderr",
            rt_json_of_string (get_tail (run->err)), NULL)));
}

static gboolean
timeout_cb (gpointer user_data)
{
  Run *run = user_data;

  run->timeout_id = 0;
  rt_kept_end (run->kept, 0);
  return G_SOURCE_REMOVE;
}

static RtCommand *
build_command (RtCall *call, RtPlugin *plugin, GError **error)
{
  JsonArray *words = rt_json_array (rt_call_get_args (call), "argv");
  g_auto (GStrv) argv = rt_json_dup_strv (words);
  const char *cwd = rt_call_get_string (call, "cwd");
  g_autofree char *program = NULL;
  g_autofree char *folder = NULL;

  if (argv[0] == NULL || g_strv_length (argv) != rt_json_length (words))
    rt_fail (error, RT_ERROR_USAGE,
             _ ("A command is a list of words, such as [\"npm\", \"test\"]"));
  else if (strchr (argv[0], '/') == NULL
           && (program = rt_environment_find_program (argv[0])) == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s is not installed"), argv[0]);
  else if (cwd != NULL && !g_path_is_absolute (cwd))
    rt_fail (error, RT_ERROR_USAGE, _ ("The folder “%s” needs its full path"), cwd);
  else
    folder = cwd != NULL ? rt_path_resolve_folder (cwd, error)
                         : rt_plugin_dup_data_folder (plugin, error);
  return folder != NULL ? rt_command_newv (folder, (const char *const *) argv) : NULL;
}

JsonNode *
rt_code_operation_run (RtCall *call, GError **error)
{
  RtPlugin *plugin = rt_call_get_calling_plugin (call, error);
  g_autoptr (RtCommand) command = plugin != NULL ? build_command (call, plugin, error) : NULL;
  double timeout_ms = rt_json_double (rt_call_get_args (call), "timeoutMs");
  g_autofree char *shown = NULL;
  RtKept *kept;
  Run *run;

  if (command == NULL || !rt_plugin_add_command (plugin, G_OBJECT (call), error))
    return NULL;
  shown = rt_command_quote ((const char *const *) command->argv->pdata);
  rt_plugin_log (plugin, _ ("Running %s"), shown);
  rt_plugin_add_variables (plugin, command);
  kept = rt_kept_start (command, NULL, error);
  if (kept == NULL)
    return NULL;
  run = g_memdup2 (
      &(Run){ kept, g_string_new (NULL), g_string_new (NULL),
              (guint) (timeout_ms > 0 ? MIN (timeout_ms, MAX_TIMEOUT_MS) : DEFAULT_TIMEOUT_MS) },
      sizeof (Run));
  run->timeout_id = g_timeout_add (run->timeout_ms, timeout_cb, run);
  g_object_set_data_full (G_OBJECT (call), "run", run, run_free);
  g_signal_connect_swapped (kept, "out", G_CALLBACK (output_cb), run->out);
  g_signal_connect_swapped (kept, "err", G_CALLBACK (output_cb), run->err);
  g_signal_connect_object (kept, "ended", G_CALLBACK (ended_cb), call, G_CONNECT_SWAPPED);
  return NULL;
}
