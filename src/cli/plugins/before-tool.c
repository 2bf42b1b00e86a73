/* The wrapper around a plugin's PreToolUse hook. What Claude Code reads is written here from an
 * allowlist, so no spelling of "allow" and no changed input can get through. */
#include "base/error.h"
#include "cli/output.h"
#include "cli/plugins/local.h"

#include <glib/gi18n.h>

#define MAX_OUTPUT_BYTES ((gsize) 1 << 20)

static JsonNode *
copy_string (JsonObject *object, const char *key)
{
  return rt_json_string (object, key) != NULL ? rt_json_of_string (rt_json_string (object, key))
                                              : NULL;
}

static JsonNode *
filter_answer (JsonObject *answer)
{
  JsonObject *specific = rt_json_object (answer, "hookSpecificOutput");
  JsonNode *goes_on = rt_json_member (answer, "continue");
  gboolean stops = goes_on != NULL && json_node_get_value_type (goes_on) == G_TYPE_BOOLEAN
                   && !json_node_get_boolean (goes_on);
  gboolean blocks = rt_json_string_is (answer, "decision", "block");
  gboolean holds_back = rt_json_string_is (specific, "permissionDecision", "deny")
                        || rt_json_string_is (specific, "permissionDecision", "ask");
  JsonObject *kept = rt_json_build (
      "hookEventName", rt_json_of_string ("PreToolUse"), "permissionDecision",
      holds_back ? copy_string (specific, "permissionDecision") : NULL, "permissionDecisionReason",
      holds_back ? copy_string (specific, "permissionDecisionReason") : NULL, "additionalContext",
      copy_string (specific, "additionalContext"), NULL);

  return rt_json_take_object (rt_json_build (
      "hookSpecificOutput", rt_json_take_object (kept), "decision",
      blocks ? copy_string (answer, "decision") : NULL, "reason",
      blocks ? copy_string (answer, "reason") : NULL, "continue",
      stops ? rt_json_of_bool (FALSE) : NULL, "stopReason", copy_string (answer, "stopReason"),
      "systemMessage", copy_string (answer, "systemMessage"), NULL));
}

gboolean
rt_cli_run_before_tool (RtCli *cli, GError **error)
{
  g_autoptr (GSubprocess) hook = NULL;
  g_autofree char *output = g_malloc (MAX_OUTPUT_BYTES);
  g_autoptr (JsonObject) answer = NULL;
  g_autoptr (JsonNode) filtered = NULL;
  gsize length = 0;

  if (cli->words[1] == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("An argument is missing."));

  /* It stays in this process group, so that Claude Code's time limit ends it too. */
  hook =
      g_subprocess_newv ((const char *const *) cli->words + 1,
                         G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
  if (hook == NULL
      || !g_input_stream_read_all (g_subprocess_get_stdout_pipe (hook), output, MAX_OUTPUT_BYTES,
                                   &length, NULL, error)
      || !g_input_stream_close (g_subprocess_get_stdout_pipe (hook), NULL, error)
      || !g_subprocess_wait (hook, NULL, error))
    return FALSE;
  answer = rt_json_parse_output (output, (gssize) length, NULL);
  filtered = answer != NULL ? filter_answer (answer) : NULL;
  if (filtered != NULL)
    rt_print_json_line (filtered);
  cli->exit_code = g_subprocess_get_if_exited (hook) ? g_subprocess_get_exit_status (hook) : 1;
  return TRUE;
}
