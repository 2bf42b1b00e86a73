#include "plugins/extras/front-matter.h"
#include "plugins/host/host.h"
#include "plugins/model/guard.h"

#define MINUTE ((gint64) 60 * 1000)
#define DAY (24 * 60 * MINUTE)

static char *
join_at_random (GRand *random, const char *const *pieces, guint count)
{
  GString *text = g_string_new (NULL);

  for (int left = g_rand_int_range (random, 0, 24); left > 0; left--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, (int) count)]);
  return g_string_free (text, FALSE);
}

static void
test_front_matter_grants_nothing (void)
{
  static const char *const pieces[] = {
    "---\n",    "---",
    "\n",       "\r\n",
    "\r",       "\u2028",
    "\302\205", "  ",
    "- ",       "\"",
    "'",        "\\n",
    "[",        "]",
    "{",        "}",
    ", ",       "|\n",
    "&a ",      "*a",
    "\nname: ", "\ndescription: ",
    "\ntools:", "allowed-tools: Bash",
    "\nhooks:", "<<: ",
    "# ",       "true",
    "é",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GRegex) safe = g_regex_new (
      "(*LF)\\A---\\n(\\{\\}\\n|((name|description|tools): \\[?((\"[^\"\\v]*\"|true)(, )?)*\\]?\\n)+)---\\n",
      0, 0, NULL);

  for (guint round = 0; round < 5000; round++)
    {
      g_autofree char *middle = join_at_random (random, pieces, G_N_ELEMENTS (pieces));
      g_autofree char *text =
          g_strconcat (round % 8 > 0 ? "---\n" : "", middle, "\n---\nBody", NULL);
      g_autofree char *filtered = rt_front_matter_filter (text, NULL);
      g_autofree char *again = rt_front_matter_filter (filtered, NULL);

      if (!g_regex_match (safe, filtered, 0, NULL))
        g_error ("“%s” gave “%s”", text, filtered);
      g_assert_true (strstr (filtered + 3, "---")[-1] == '\n');
      g_assert_true (g_str_has_suffix (filtered, "Body"));
      g_assert_cmpstr (again, ==, filtered);
    }
}

static void
test_values_are_not_expanded_again (void)
{
  static const char *const pieces[] = {
    "${settings.a}", "$", "{", "}", "settings", "${other}", "é"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint round = 0; round < 2000; round++)
    {
      g_autofree char *text = join_at_random (random, pieces, G_N_ELEMENTS (pieces));
      g_autofree char *value = join_at_random (random, pieces, G_N_ELEMENTS (pieces));
      g_autoptr (GString) expected = g_string_new (text);
      g_autofree char *expanded = NULL;

      g_hash_table_insert (values, "a", value);
      g_string_replace (expected, "${settings.a}", value, 0);
      expanded = rt_values_expand (text, values, NULL);
      g_assert_cmpstr (expanded, ==, expected->str);
    }
}

static void
test_versions (void)
{
  static const char *const rising[] = { "0.0.9", "v0.0.10", "0.1.0", "0.10.0", "v1.0.0", "10.0.0" };
  static const char *const malformed[] = { "",      "v",        "11",
                                           "11.0",  "11.0.0.0", "11.0.0-beta",
                                           "11..0", "+11.0.0",  "99999999999999999999.0.0" };

  for (guint i = 0; i < G_N_ELEMENTS (rising); i++)
    for (guint j = 0; j < G_N_ELEMENTS (rising); j++)
      g_assert_cmpint (rt_version_is_higher (rising[i], rising[j]), ==, i > j);
  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    g_assert_false (rt_version_is_higher (malformed[i], "0.0.1"));
}

static void
test_daily_check (void)
{
  gint64 start = 1000 * DAY;

  g_assert_cmpint (rt_plugins_get_check_delay (start, start, 0), ==, 5 * MINUTE);
  g_assert_cmpint (rt_plugins_get_check_delay (start, start, start - 2 * DAY), ==, 5 * MINUTE);
  g_assert_cmpint (rt_plugins_get_check_delay (start, start, start - MINUTE), ==, DAY - MINUTE);
  g_assert_cmpint (rt_plugins_get_check_delay (start + DAY, start, start + DAY), ==, DAY);
  g_assert_cmpint (rt_plugins_get_check_delay (start, start, start + 9 * DAY), ==, 5 * MINUTE);
  g_assert_cmpint (rt_plugins_get_check_delay (start - DAY, start, start), ==, 0);
}

static void
test_guard (void)
{
  static const char *const refused[] = {
    "--dangerously-skip-permissions",
    "--allow-dangerously-skip-permissions",
    "--permission-mode=plan",
    "--permission-prompt-tool",
    "--permission-prompts",
    "--allowedTools",
    "--allowed-tools",
    "--settings",
    "--managed-settings",
    "--setting-sources",
    "--plugin-dir",
    "--plugin-url",
    "--add-dir",
    "--agents",
    "--mcp-config",
    "--input-format",
    "--output-format",
    "--sdk-url",
    "--remote-control",
    "--bg",
    "--cloud",
    "--resume",
    "--continue",
    "--session-id",
    "--fork-session",
    "--no-session-persistence",
    "--worktree",
    "--args-from-env",
    "--project-config-root",
    "--checkout-stand-in",
    "--instruction-dirs",
    "--team-name",
    "--agent-id",
    "--messaging-socket-path",
    "--attach-serve",
    "--proactivity",
    "--restricted",
    "--bg-pty-host",
    "-c",
    "-r",
    "-w",
    "-dc",
    "--",
  };
  static const char *const variables[] = { "CLAUDE_CONFIG_DIR",
                                           "CLAUDE_CODE_PLUGIN_DIRS",
                                           "HOME",
                                           "PATH",
                                           "LD_PRELOAD",
                                           "BASH_ENV",
                                           "RATCHET_TOKEN",
                                           "GIT_CONFIG_COUNT",
                                           "GIT_EXTERNAL_DIFF",
                                           "GIT_SSH_COMMAND",
                                           "PS4",
                                           "CLAUDE_CODE_SESSION_KIND",
                                           "CLAUDE_CODE_USER_DIALOG_TIMEOUT_MS",
                                           "CLAUDE_CODE_SKIP_PROMPT_HISTORY",
                                           "CLAUDE_CODE_RESTRICTED",
                                           "CLAUDE_CODE_TMPDIR",
                                           "CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR",
                                           "CLAUDE_CODE_BG_TASKS_REPORT_RUNNING",
                                           "CLAUDE_INTERNAL_FC_OVERRIDES",
                                           "CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS" };

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (
        rt_guard_check_options ((const char *[]){ "--verbose", refused[i], NULL }, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_assert_false (rt_guard_check_variable (variables[i], NULL));
  g_assert_false (rt_guard_check_options ((const char *[]){ "install", NULL }, NULL));
  g_assert_true (rt_guard_check_options (
      (const char *[]){ "--append-system-prompt", "- be brief", "--disallowedTools=Bash", "--model",
                        "opus", "--agent=reviewer", "--strict-mcp-config", NULL },
      NULL));
  g_assert_true (rt_guard_check_variable ("CLAUDE_CODE_MAX_OUTPUT_TOKENS", NULL));
  g_assert_true (rt_guard_check_variable ("GIT_AUTHOR_NAME", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plugins/front-matter-grants-nothing", test_front_matter_grants_nothing);
  g_test_add_func ("/plugins/values-are-not-expanded-again", test_values_are_not_expanded_again);
  g_test_add_func ("/plugins/versions", test_versions);
  g_test_add_func ("/plugins/daily-check", test_daily_check);
  g_test_add_func ("/plugins/guard", test_guard);
  return g_test_run ();
}
