/* The wrappers around a plugin's hooks. The parts are the plan, Claude Code's message, the marks,
 * and what the hook prints. Nothing runs: this file stands in for the rest of the command line. */
#include "fuzz.h"

#include "cli/output.h"
#include "cli/plugins/wrap.h"

RtCommand *
rt_wrap_build_command (JsonObject *plan, GError **error)
{
  return rt_command_new ("/", "hook", NULL);
}

void
rt_wrap_set_variables (RtCommand *command, JsonObject *variables)
{
}

int
rt_wrap_run (const RtCommand *command, double seconds, GString *out, GString *err, GError **error)
{
  g_string_append (out, fuzz_part (fuzz_input, 3));
  return (int) (fuzz_input->length % 3);
}

JsonObject *
rt_wrap_peek_input (GError **error)
{
  return rt_json_parse_output (fuzz_part (fuzz_input, 1), -1, error);
}

gboolean
rt_wrap_add_mark (JsonObject *plan, JsonObject *mark, GError **error)
{
  fuzz_assert_printable (mark);
  return TRUE;
}

JsonArray *
rt_wrap_list_marks (JsonObject *plan)
{
  g_autoptr (JsonNode) marks = rt_json_parse (fuzz_part (fuzz_input, 2), -1, NULL);

  return marks != NULL && JSON_NODE_HOLDS_ARRAY (marks) ? json_node_dup_array (marks)
                                                        : json_array_new ();
}

JsonNode *
rt_cli_follow (RtCli *cli, const char *operation, JsonObject *args, RtClientItemFunc item_func,
               gpointer user_data, GError **error)
{
  return rt_json_take_object (
      rt_json_build ("approved", rt_json_of_bool (fuzz_input->length % 2), NULL));
}

/* A plugin never answers for the owner. */
void
rt_print_json_line (JsonNode *node)
{
  JsonObject *answer = json_node_get_object (node);
  JsonObject *specific = rt_json_object (answer, "hookSpecificOutput");

  g_assert_true (rt_json_member (answer, "decision") == NULL
                 || rt_json_string_is (answer, "decision", "block"));
  g_assert_true (rt_json_member (specific, "permissionDecision") == NULL
                 || rt_json_string_is (specific, "permissionDecision", "deny")
                 || rt_json_string_is (specific, "permissionDecision", "ask"));
  g_assert_null (rt_json_member (specific, "updatedInput"));
}

static void
fuzz_hooks (const FuzzInput *input)
{
  static const char *const events[] = { "PreToolUse", "SessionStart", "UserPromptSubmit" };
  g_autoptr (JsonObject) plan = rt_json_parse_object (fuzz_part (input, 0), -1, NULL);
  RtCli cli = { 0 };

  if (plan == NULL)
    return;
  json_object_set_string_member (plan, "plugin", "shop");
  rt_wrap_guard (&cli, plan, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    {
      json_object_set_string_member (plan, "event", events[i]);
      rt_wrap_hook (&cli, plan, NULL);
    }
}

const FuzzTarget hook_targets[] = { { "hooks", fuzz_hooks }, { NULL } };
