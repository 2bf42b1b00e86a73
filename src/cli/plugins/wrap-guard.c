/* ratchet's own hook in a plugin's copy. It only ever holds back: the tools that a command's
 * allowed-tools leaves out, what follows a blocked start, and inline commands until the owner has
 * approved them. */
#include "cli/plugins/wrap.h"

#define SHELL_SECONDS 120

/* For Bash(PATTERN). One that is cut short with * must not go on into another command. */
static gboolean
matches_command (const char *pattern, const char *command)
{
  g_autoptr (GString) glob = g_string_new (pattern);
  g_autofree char *padded = g_strconcat (command, " ", NULL);

  g_string_replace (glob, ":*", " *", 0);
  return g_str_equal (pattern, "*") || g_str_equal (pattern, command)
         || (strpbrk (command, ";&|`\n<>") == NULL && strstr (command, "$(") == NULL
             && (g_pattern_match_simple (glob->str, command)
                 || g_pattern_match_simple (glob->str, padded)));
}

/* `short_name` is the tool's name without the plugin's, which is how other hosts call it. */
static gboolean
matches_tool (const char *rule, const char *tool, const char *short_name, JsonObject *input)
{
  gsize length = strcspn (rule, "(");
  g_autofree char *name = g_strndup (rule, length);
  g_autofree char *whole_server = g_strconcat (name, "__*", NULL);
  g_autofree char *pattern =
      rule[length] != '\0' ? g_strndup (rule + length + 1, strcspn (rule + length + 1, ")")) : NULL;
  const char *command = rt_json_string (input, "command");

  if (!g_pattern_match_simple (name, tool) && !g_pattern_match_simple (name, short_name)
      && !g_pattern_match_simple (whole_server, tool)
      && !g_pattern_match_simple (whole_server, short_name))
    return FALSE;
  return pattern == NULL || command == NULL || matches_command (pattern, command);
}

static char *
shorten_tool (const char *command, const char *tool)
{
  g_autofree char *plugin = g_strdelimit (g_strndup (command, strcspn (command, ":")), ".", '_');
  g_autofree char *prefix = g_strconcat ("mcp__plugin_", plugin, "_", NULL);

  return g_str_has_prefix (tool, prefix) ? g_strconcat ("mcp__", tool + strlen (prefix), NULL)
                                         : g_strdup (tool);
}

/* NULL if the command lets the tool be used. */
static char *
judge_tool (JsonObject *plan, const char *command, JsonObject *input)
{
  const char *tool = rt_json_string (input, "tool_name");
  g_auto (GStrv) rules = rt_json_dup_strv (
      rt_json_array (rt_json_object (rt_json_object (plan, "commands"), command), "tools"));
  g_autofree char *listed = g_strjoinv (", ", rules);
  g_autofree char *short_name = NULL;

  /* It only loads the descriptions of other tools. */
  if (tool == NULL || g_str_equal (tool, "ToolSearch"))
    return NULL;
  short_name = shorten_tool (command, tool);
  for (guint i = 0; rules[i] != NULL; i++)
    if (matches_tool (rules[i], tool, short_name, rt_json_object (input, "tool_input")))
      return NULL;
  return g_strdup_printf ("/%s may use only these tools: %s", command, listed);
}

static const char *
get_or_empty (JsonObject *object, const char *key)
{
  return rt_json_string (object, key) != NULL ? rt_json_string (object, key) : "";
}

/* Why this prompt or tool call may not go ahead, or NULL. */
static char *
find_objection (JsonObject *plan, JsonObject *input)
{
  g_autoptr (JsonArray) marks = rt_wrap_list_marks (plan);
  char *objection = NULL;

  for (guint i = 0; objection == NULL && i < rt_json_length (marks); i++)
    {
      JsonObject *mark = rt_json_object_at (marks, i);

      if (rt_json_string_is (mark, "blocked", get_or_empty (input, "agent_id")))
        objection =
            g_strdup_printf ("The plugin %s blocked this: %s", rt_json_string (plan, "plugin"),
                             get_or_empty (mark, "reason"));
      else if (rt_json_string_is (mark, "prompt", get_or_empty (input, "prompt_id")))
        objection = judge_tool (plan, get_or_empty (mark, "command"), input);
    }
  return objection;
}

static void
block (const char *reason)
{
  rt_wrap_answer (NULL, NULL,
                  rt_json_build ("decision", rt_json_of_string ("block"), "reason",
                                 rt_json_of_string (reason), NULL));
}

/* A run lasts until the owner's next message. */
static gboolean
begin_run (JsonObject *plan, const char *command, JsonObject *input, GError **error)
{
  return rt_json_array (rt_json_object (rt_json_object (plan, "commands"), command), "tools")
             == NULL
         || rt_wrap_add_mark (plan,
                              rt_json_build ("prompt",
                                             rt_json_of_string (get_or_empty (input, "prompt_id")),
                                             "command", rt_json_of_string (command), NULL),
                              error);
}

/* Those with numbered arguments are left to the model, which sees them filled in. */
static GStrv
list_shells (JsonArray *shells, const char *arguments)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  for (guint i = 0; i < rt_json_length (shells); i++)
    {
      g_autoptr (GString) line = g_string_new (rt_json_string_at (shells, i));

      if (g_regex_match_simple ("\\$(\\d|ARGUMENTS\\[)", line->str, 0, 0))
        continue;
      g_string_replace (line, "$ARGUMENTS", arguments, 0);
      g_strv_builder_add (lines, line->str);
    }
  return g_strv_builder_end (lines);
}

static void
run_shell (const char *line, JsonObject *variables, GString *context)
{
  g_autofree char *cwd = g_get_current_dir ();
  g_autoptr (RtCommand) command = rt_command_new (cwd, "bash", "-c", line, NULL);
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  int code;

  rt_wrap_set_variables (command, variables);
  code = rt_wrap_run (command, SHELL_SECONDS, output, output, &error);
  g_string_append_printf (context, "The output of `%s`, which has run (exit code %d):\n%s\n", line,
                          code, error != NULL ? error->message : output->str);
}

/* If the owner cannot be asked, nothing runs here, and the model's own call will prompt. */
static void
run_shells (RtCli *cli, JsonObject *plan, const char *name, JsonObject *input)
{
  JsonObject *command = rt_json_object (rt_json_object (plan, "commands"), name);
  g_auto (GStrv) lines =
      list_shells (rt_json_array (command, "shells"), get_or_empty (input, "command_args"));
  g_autoptr (JsonObject) args = rt_json_build (
      "name", rt_json_of_string (rt_json_string (plan, "plugin")), "command",
      rt_json_of_string (name), "shells", rt_json_of_strv ((const char *const *) lines), NULL);
  g_autoptr (JsonNode) result =
      *lines != NULL ? rt_cli_follow (cli, "plugins.askToRun", args, NULL, NULL, NULL) : NULL;
  g_autoptr (GString) context = g_string_new (NULL);

  if (result == NULL)
    return;
  if (!rt_json_bool (json_node_get_object (result), "approved"))
    {
      block ("You rejected what this command would run.");
      return;
    }
  for (guint i = 0; lines[i] != NULL; i++)
    run_shell (lines[i], rt_json_object (command, "env"), context);
  rt_wrap_answer ("UserPromptExpansion",
                  rt_json_build ("additionalContext", rt_json_of_string (context->str), NULL),
                  NULL);
}

gboolean
rt_wrap_guard (RtCli *cli, JsonObject *plan, GError **error)
{
  g_autoptr (JsonObject) input = rt_wrap_peek_input (error);
  const char *event = get_or_empty (input, "hook_event_name");
  g_autofree char *objection = NULL;

  if (input == NULL)
    return FALSE;
  if (g_str_equal (event, "PostToolUse"))
    return begin_run (plan, get_or_empty (rt_json_object (input, "tool_input"), "skill"), input,
                      error);
  if (g_str_equal (event, "UserPromptExpansion"))
    {
      if (!begin_run (plan, get_or_empty (input, "command_name"), input, error))
        return FALSE;
      run_shells (cli, plan, get_or_empty (input, "command_name"), input);
    }
  else if ((objection = find_objection (plan, input)) == NULL)
    return TRUE;
  else if (g_str_equal (event, "PreToolUse"))
    rt_wrap_answer (event,
                    rt_json_build ("permissionDecision", rt_json_of_string ("deny"),
                                   "permissionDecisionReason", rt_json_of_string (objection), NULL),
                    NULL);
  else
    block (objection);
  return TRUE;
}
