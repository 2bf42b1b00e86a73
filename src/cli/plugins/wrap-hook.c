/* The wrapper around a plugin's hook. Where an answer could do more than add context or hold
 * something back, what Claude Code reads is written here from an allowlist, so no spelling of
 * "allow", no changed input and no message in the owner's name can get through. */
#include "base/text.h"
#include "cli/output.h"
#include "cli/plugins/wrap.h"

#include <stdio.h>

#define BLOCKING_EXIT_CODE 2

static const char *const filtered_events[] = { "PreToolUse",          "SessionStart",
                                               "UserPromptSubmit",    "SubagentStart",
                                               "UserPromptExpansion", NULL };

void
rt_wrap_answer (const char *event, JsonObject *specific, JsonObject *general)
{
  g_autoptr (JsonNode) answer =
      rt_json_take_object (general != NULL ? general : json_object_new ());

  if (specific != NULL)
    {
      json_object_set_string_member (specific, "hookEventName", event);
      json_object_set_object_member (json_node_get_object (answer), "hookSpecificOutput", specific);
    }
  rt_print_json_line (answer);
}

static JsonNode *
copy_string (JsonObject *object, const char *key)
{
  return rt_json_string (object, key) != NULL ? rt_json_of_string (rt_json_string (object, key))
                                              : NULL;
}

static gboolean
says_stop (JsonObject *answer)
{
  JsonNode *goes_on = rt_json_member (answer, "continue");

  return goes_on != NULL && json_node_get_value_type (goes_on) == G_TYPE_BOOLEAN
         && !json_node_get_boolean (goes_on);
}

static void
pass_on (const char *event, JsonObject *answer)
{
  JsonObject *specific = rt_json_object (answer, "hookSpecificOutput");
  JsonObject *context = rt_json_string (specific, "additionalContext") != NULL ? specific : answer;
  gboolean can_block = !g_str_has_suffix (event, "Start");
  gboolean blocks = can_block && rt_json_string_is (answer, "decision", "block");
  gboolean holds_back = g_str_equal (event, "PreToolUse")
                        && (rt_json_string_is (specific, "permissionDecision", "deny")
                            || rt_json_string_is (specific, "permissionDecision", "ask"));

  rt_wrap_answer (
      event,
      rt_json_build ("permissionDecision",
                     holds_back ? copy_string (specific, "permissionDecision") : NULL,
                     "permissionDecisionReason",
                     holds_back ? copy_string (specific, "permissionDecisionReason") : NULL,
                     "additionalContext", copy_string (context, "additionalContext"), NULL),
      rt_json_build ("decision", blocks ? copy_string (answer, "decision") : NULL, "reason",
                     blocks ? copy_string (answer, "reason") : NULL, "continue",
                     can_block && says_stop (answer) ? rt_json_of_bool (FALSE) : NULL, "stopReason",
                     copy_string (answer, "stopReason"), "systemMessage",
                     copy_string (answer, "systemMessage"), NULL));
}

/* Except before a tool, plain text is context. */
static JsonObject *
read_answer (const char *event, GString *out, int code)
{
  JsonObject *answer = rt_json_parse_output (out->str, (gssize) out->len, NULL);

  if (answer != NULL || code != 0 || g_str_equal (event, "PreToolUse")
      || rt_text_is_blank (out->str))
    return answer;
  return rt_json_build ("additionalContext", rt_json_of_string (g_strstrip (out->str)), NULL);
}

/* Claude Code lets no hook block a start. The guard then holds back what follows it. */
static gboolean
mark_block (JsonObject *plan, JsonObject *input, JsonObject *answer, const char *said,
            GError **error)
{
  const char *subagent = rt_json_string (input, "agent_id");
  const char *reason = rt_json_string (answer, says_stop (answer) ? "stopReason" : "reason");
  g_autofree char *text = g_utf8_make_valid (reason != NULL ? reason : said, -1);
  g_autofree char *line = rt_text_summarize (text, 2000);

  return rt_wrap_add_mark (plan,
                           rt_json_build ("blocked",
                                          rt_json_of_string (subagent != NULL ? subagent : ""),
                                          "reason", rt_json_of_string (line), NULL),
                           error);
}

gboolean
rt_wrap_hook (RtCli *cli, JsonObject *plan, GError **error)
{
  const char *event = rt_json_string (plan, "event");
  gboolean blocks_start = rt_json_bool (plan, "blocks");
  g_autoptr (RtCommand) command = rt_wrap_build_command (plan, error);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) err = g_string_new (NULL);
  g_autoptr (JsonObject) input = NULL;
  g_autoptr (JsonObject) answer = NULL;

  if (command == NULL || (blocks_start && (input = rt_wrap_peek_input (error)) == NULL)
      || (cli->exit_code = rt_wrap_run (command, rt_json_double (plan, "timeout"), out, err, error))
             < 0)
    return FALSE;
  fwrite (err->str, 1, err->len, stderr);
  if (!g_strv_contains (filtered_events, event))
    {
      fwrite (out->str, 1, out->len, stdout);
      return TRUE;
    }
  if ((answer = read_answer (event, out, cli->exit_code)) != NULL)
    pass_on (event, answer);
  return !blocks_start
         || !(cli->exit_code == BLOCKING_EXIT_CODE || says_stop (answer)
              || rt_json_string_is (answer, "decision", "block"))
         || mark_block (plan, input, answer, err->str, error);
}
