#include "claude/invocation.h"

static void
add_joined (RtCommand *command, const char *option, const char *value)
{
  /* Joined to its option, a value that starts with a dash stays a value. */
  if (value != NULL)
    g_ptr_array_add (command->argv, g_strconcat (option, "=", value, NULL));
}

RtCommand *
rt_invocation_command (const RtInvocation *self, const RtLaunch *launch)
{
  RtCommand *command = rt_command_new (self->cwd, self->program, "-p", NULL);

  for (guint i = 0; i < launch->edits->len; i++)
    {
      const RtEdit *edit = launch->edits->pdata[i];

      if (edit->kind == RT_EDIT_ENV)
        rt_command_setenv (command, edit->name, edit->value);
      else if (edit->kind == RT_EDIT_ARGUMENT)
        rt_command_add (command, edit->value, NULL);
    }

  /* Ours come last, where they win. A plugin's option that lacks its value swallows the first
   * of them, so that one is given twice. */
  rt_command_add (command, "--verbose", "--verbose", "--input-format=stream-json",
                  "--output-format=stream-json", "--permission-prompt-tool=stdio", NULL);
  for (guint i = 0; i < launch->edits->len; i++)
    {
      const RtEdit *edit = launch->edits->pdata[i];

      if (edit->kind == RT_EDIT_PLUGIN_DIR)
        add_joined (command, "--plugin-dir", edit->value);
      else if (edit->kind == RT_EDIT_OPTION)
        add_joined (command, edit->name, edit->value);
    }
  add_joined (command, "--permission-mode", self->mode);
  add_joined (command, "--settings", self->settings_path);
  add_joined (command, "--model", self->model);
  add_joined (command, "--resume", self->conversation_id);
  rt_command_setenv (command, "CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS", "1");

  /* Without it, older versions call themselves idle while a subagent works. */
  rt_command_setenv (command, "CLAUDE_CODE_BG_TASKS_REPORT_RUNNING", "1");

  /* Set if ratchet itself was started from Claude Code, which then takes this one for nested. */
  rt_command_setenv (command, "CLAUDECODE", NULL);
  return command;
}

static char *
build_read_rule (const char *folder)
{
  GString *rule = g_string_new ("Read(/");

  for (const char *c = folder; *c != '\0'; c++)
    {
      if (strchr ("\\()[]*?", *c) != NULL)
        g_string_append_c (rule, '\\');
      g_string_append_c (rule, *c);
    }
  return g_string_free (g_string_append (rule, "/**)"), FALSE);
}

char *
rt_invocation_settings (const RtInvocation *self, const RtLaunch *launch)
{
  JsonObject *env = json_object_new ();
  JsonArray *allow = json_array_new ();
  JsonObject *permissions = rt_json_build ("allow", rt_json_take_array (allow), NULL);
  g_autoptr (JsonObject) settings = rt_json_build ("env", rt_json_take_object (env), "permissions",
                                                   rt_json_take_object (permissions), NULL);

  for (guint i = 0; i < launch->edits->len; i++)
    {
      const RtEdit *edit = launch->edits->pdata[i];
      g_autofree char *rule = edit->kind == RT_EDIT_READABLE ? build_read_rule (edit->value) : NULL;

      /* In the process's environment alone, any of the owner's settings files would win. */
      if (edit->kind == RT_EDIT_ENV)
        json_object_set_string_member (env, edit->name, edit->value);
      else if (rule != NULL)
        json_array_add_string_element (allow, rule);
    }
  if (!g_str_equal (self->mode, "bypassPermissions"))
    json_object_set_string_member (permissions, "disableBypassPermissionsMode", "disable");
  return rt_json_print_object (settings, FALSE);
}
