#include "plugins/model/guard.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

/* Patterns, since Claude Code has more of each family than its help lists. */
static const char *const refused_options[] = {
  /* Fewer prompts. */
  "--*permission*",
  "--*dangerous*",
  "--allow*",
  "--*auto-mode*",
  "--bare",
  "--safe-mode",
  "--*trust*",
  "--proactiv*",
  "--restricted", /* It drops the owner's settings, with their deny rules and hooks. */
  /* Settings and extras that pass no filter. */
  "--*setting*",
  "--plugin*",
  "--agents",
  "--mcp-config",
  "--*-root",
  "--*-dir",
  "--*-dirs",
  "--*-folder",
  "--*stand-in*",
  "--file",
  "--client-data*",
  "--*channels",
  "--args-from-env",
  "--chrome",
  "--ide",
  /* The channel, the conversation and the folder. */
  "--",
  "--print",
  "--input-format",
  "--output-format",
  "--replay-user-messages",
  "--await-*",
  "--initialize*",
  "--tree-ready*",
  "--launch-*",
  "--attach*",
  "--*socket*",
  "--agent-*",
  "--team*",
  "--parent-*",
  "--watch-*",
  "--handle-uri",
  "--deep-link*",
  "--routine",
  "--pool",
  "--cwd",
  "--sdk-*",
  "--remote*",
  "--rc",
  "--bg*",
  "--exec",
  "--spawn",
  "--host-*",
  "--hold-*",
  "--print-*",
  "--background",
  "--cloud",
  "--desktop",
  "--environment",
  "--teleport",
  "--*resume*",
  "--continue",
  "--from-pr",
  "--session-*",
  "--fork-session",
  "--no-session-persistence",
  "--rewind*",
  "--init-only",
  "--worktree",
  "--tmux",
  "--help",
  "--version",
  NULL,
};

static const char *const refused_variables[] = {
  /* Which programs and settings files are loaded. */
  "HOME",
  "PATH",
  "SHELL",
  "ENV",
  "BASH_ENV",
  "ZDOTDIR",
  "XDG_CONFIG_HOME",
  "LD_*",
  "NODE_OPTIONS",
  "BUN_*",
  "CLAUDE*DIR",
  "CLAUDE*_DIR_*",
  "CLAUDE*_DIRS",
  "CLAUDE*_ROOT",
  "CLAUDE*_ROOTS",
  "CLAUDE*_PATH",
  "CLAUDE*_PATHS",
  "CLAUDE*_COMMAND",
  "CLAUDE*PLUGIN*",
  "CLAUDE*HOOK*",
  "CLAUDE*SETTINGS*",
  "CLAUDE*_SHELL*",
  "CLAUDE*WRAPPER*",
  "CLAUDE*_ARGS*",
  "CLAUDE_ENV_FILE",
  "CLAUDE_CODE_SIMPLE",
  "CLAUDE_CODE_SAFE_MODE",
  "CLAUDE_CODE_RESTRICT*",
  "CLAUDE_CODE_SYNC_*",
  "CLAUDE*CLIENT_DATA*",
  "CLAUDE*CHROME*",
  "CLAUDE*_CFC",
  "CLAUDE*_IDE",
  "CLAUDE_CODE_SSE_PORT",
  /* Claude Code's own notes to itself, and the switches of its unreleased features. */
  "CLAUDE_CC_*",
  "CLAUDE_INTERNAL_*",
  "CLAUDE_RUNNER_*",
  "CLAUDE_PTY_*",
  "CLAUDE_SSH_*",
  "CLAUDE_CODE_EVAL_*",
  "CLAUDE_CODE_GB_*",
  /* Programs that the shell, git and ripgrep would run inside a command that needs no prompt. */
  "BASHOPTS",
  "SHELLOPTS",
  "PS4",
  "GCONV_PATH",
  "GIT_CONFIG*",
  "GIT_*DIR",
  "GIT_WORK_TREE",
  "GIT_EXEC_PATH",
  "GIT_EXTERNAL_DIFF",
  "GIT_SSH",
  "GIT_*_COMMAND",
  "*_ASKPASS",
  "RIPGREP_CONFIG_PATH",
  /* Fewer prompts. */
  "CLAUDE*PERMISSION*",
  "CLAUDE*AUTO_MODE*",
  "CLAUDE*CLASSIFIER*",
  "CLAUDE*_AUTO_SEND",
  "CLAUDE*TRUST*",
  "CLAUDE*SANDBOX*",
  "CLAUDE*DANGEROUS*",
  "CLAUDE*DIALOG*",
  "CLAUDE*PROACTIV*",
  "CLAUDE*COWORK*",
  "CLAUDE_AFK_*",
  "CLAUDE*RELAUNCH*",
  /* The channel and the conversation. */
  "RATCHET_*",
  "CLAUDECODE",
  "CLAUDE_CODE_EMIT_*",
  "CLAUDE*ENTRYPOINT",
  "CLAUDE*REMOTE*",
  "CLAUDE*BRIDGE*",
  "CLAUDE*SDK*",
  "CLAUDE*_BG_*",
  "CLAUDE*_AWAIT_*",
  "CLAUDE*_FD",
  "CLAUDE*_FILE_DESCRIPTOR",
  "CLAUDE_CODE_ENVIRONMENT_*",
  "CLAUDE_CODE_HOST_*",
  "CLAUDE_CODE_MESSAGING_*",
  "CLAUDE_CODE_CHILD_*",
  "CLAUDE_CODE_EXIT_*",
  "CLAUDE*_CCR_*",
  "CLAUDE*_SOCKET",
  "CLAUDE*_IDLE",
  "CLAUDE*SESSION_*",
  "CLAUDE*HISTORY*",
  "CLAUDE*RESUME*",
  NULL,
};

static gboolean
matches_any (const char *const *patterns, const char *name)
{
  for (guint i = 0; patterns[i] != NULL; i++)
    if (g_pattern_match_simple (patterns[i], name))
      return TRUE;
  return FALSE;
}

static gboolean
refuse (const char *name, GError **error)
{
  g_autofree char *shown = rt_text_summarize (name, 80);

  return rt_fail (
      error, RT_ERROR_REFUSED,
      _ ("%s is refused: it could switch prompts off, load unfiltered extras or take the agent out of ratchet’s hands"),
      shown);
}

gboolean
rt_guard_check_options (const char *const *words, GError **error)
{
  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *name = g_strndup (words[i], strcspn (words[i], "="));

      /* Short options can be run together, as in -dc, so only the harmless two pass, alone. */
      gboolean is_short = name[0] == '-' && g_ascii_isalpha (name[1]);

      if (is_short ? !g_str_equal (name, "-d") && !g_str_equal (name, "-n")
                   : matches_any (refused_options, name))
        return refuse (name, error);
    }

  /* Claude Code would take it for a subcommand or the prompt. */
  if (words[0] != NULL && words[0][0] != '-')
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("the first word must be an option, such as --model"));
  return TRUE;
}

gboolean
rt_guard_check_variable (const char *name, GError **error)
{
  return !matches_any (refused_variables, name) || refuse (name, error);
}

GUri *
rt_guard_parse_local_url (const char *url, GError **error)
{
  static const char *const hosts[] = { "localhost", "127.0.0.1", "::1", NULL };
  g_autoptr (GUri) uri =
      g_uri_parse (url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE, NULL);

  if (uri != NULL && g_str_equal (g_uri_get_scheme (uri), "http")
      && g_uri_get_userinfo (uri) == NULL && g_uri_get_host (uri) != NULL
      && g_strv_contains (hosts, g_uri_get_host (uri)))
    return g_steal_pointer (&uri);
  rt_fail (error, RT_ERROR_INVALID,
           _ ("must be a plain http:// address on localhost, 127.0.0.1 or [::1]"));
  return NULL;
}
