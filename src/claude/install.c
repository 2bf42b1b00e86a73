#include "claude/install.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "process/environment.h"
#include "process/run.h"

#include <glib/gi18n.h>

#define TIMEOUT_MS 20000

/* docs/installing.md lists what earlier ones lack. */
#define OLDEST_VERSION "2.1.277"

static char *
find_named (const char *program, const char *named_by, GError **error)
{
  char *path = rt_environment_find_program (program);

  if (path == NULL)
    rt_fail (error, RT_ERROR_SETUP,
             _ ("Claude Code was not found: %s names %s, which is not a program."), named_by,
             program);
  return path;
}

char *
rt_claude_find (const char *setting, GError **error)
{
  static const char *const places[] = { "claude", "~/.local/bin/claude", "~/.claude/local/claude" };
  g_autofree char *variable = rt_environment_get ("RATCHET_CLAUDE");
  g_autofree char *search = rt_environment_get ("PATH");

  if (!rt_text_is_blank (variable))
    return find_named (variable, "RATCHET_CLAUDE", error);
  if (!rt_text_is_blank (setting))
    return find_named (setting, _ ("the setting claude.program"), error);
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      char *path = rt_environment_find_program (places[i]);

      if (path != NULL)
        return path;
    }
  rt_fail (
      error, RT_ERROR_SETUP,
      _ ("Claude Code was not found. Install it with “npm install -g @anthropic-ai/claude-code”, or name it with “ratchet config set claude.program PATH”. ratchet looked in ~/.local/bin, ~/.claude/local and %s"),
      search != NULL ? search : "/usr/bin");
  return NULL;
}

gboolean
rt_claude_check_version (const char *version, GError **error)
{
  g_autofree char *shown = rt_text_summarize (version, 40);

  if (version == NULL)
    return rt_fail (
        error, RT_ERROR_SETUP,
        _ ("Claude Code seems too old: ratchet needs %s or later. Run “claude update” in a terminal."),
        OLDEST_VERSION);
  return !g_ascii_isdigit (*shown) || strverscmp (shown, OLDEST_VERSION) >= 0
         || rt_fail (
             error, RT_ERROR_SETUP,
             _ ("Claude Code %s is too old: ratchet needs %s or later. Run “claude update” in a terminal."),
             shown, OLDEST_VERSION);
}

gboolean
rt_claude_check_complaint (const char *complaint, GError **error)
{
  return !g_regex_match_simple ("error: (unknown option|option .* is invalid)", complaint,
                                G_REGEX_RAW, 0)
         || rt_claude_check_version (NULL, error);
}

/* Away from any repo, whose settings Claude Code would read. */
static RtCommand *
new_question (const char *program)
{
  RtCommand *command = rt_command_new ("/", program, NULL);

  command->timeout_ms = TIMEOUT_MS;
  return command;
}

char *
rt_claude_read_version (const char *program, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtCommand) command = new_question (program);
  g_autoptr (RtOutput) output = NULL;

  rt_command_add (command, "--version", NULL);
  output = rt_run (command, cancellable, error);
  if (output == NULL)
    return NULL;
  if (output->code == 0)
    return rt_text_summarize (g_strdelimit (output->out, " \n", '\0'), 40);
  rt_fail (error, RT_ERROR_SETUP, _ ("%s does not run: %s"), program, output->err);
  return NULL;
}

static JsonObject *
read_auth_status (const char *program, gboolean with_key, GCancellable *cancellable)
{
  g_autoptr (RtCommand) command = new_question (program);
  g_autoptr (RtOutput) output = NULL;

  rt_command_add (command, "auth", "status", NULL);
  if (!with_key)
    rt_command_setenv (command, "ANTHROPIC_API_KEY", NULL);
  output = rt_run (command, cancellable, NULL);
  return output != NULL ? rt_json_parse_output (output->out, -1, NULL) : NULL;
}

RtSignIn
rt_claude_read_sign_in (const char *program, GCancellable *cancellable)
{
  g_autoptr (JsonObject) status = read_auth_status (program, TRUE, cancellable);
  g_autoptr (JsonObject) without_key = NULL;

  if (!rt_json_bool (status, "loggedIn"))
    return RT_SIGN_IN_NONE;
  if (!rt_json_string_is (status, "apiKeySource", "ANTHROPIC_API_KEY"))
    return rt_json_string_is (status, "authMethod", "api_key") ? RT_SIGN_IN_KEY
                                                               : RT_SIGN_IN_ACCOUNT;
  without_key = read_auth_status (program, FALSE, cancellable);
  return rt_json_bool (without_key, "loggedIn")
                 && !rt_json_string_is (without_key, "authMethod", "api_key")
             ? RT_SIGN_IN_KEY_OVER_ACCOUNT
             : RT_SIGN_IN_KEY;
}
