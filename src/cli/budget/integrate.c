/* `ratchet integrate`: adds the budget's wiring to a repo, and keeps whatever is there. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "budget/format.h"
#include "cli/budget/commands.h"
#include "cli/output.h"
#include "process/git.h"

#include <sys/stat.h>

#define FILE_LIMIT ((gsize) 16 << 20)

#define INSTRUCTIONS_HEADING "## Size budget"
#define INSTRUCTIONS                                                                               \
  INSTRUCTIONS_HEADING                                                                             \
  "\n\nThis repo has a line budget, which `ratchet` keeps.\n\n"                                    \
  "- Run `ratchet budget` before you plan, to see how much room there is.\n"                       \
  "- Run `ratchet check` before you finish. The work is not done until it passes.\n"               \
  "- To get under a limit, delete, reuse or split. Never squeeze code into fewer lines.\n"         \
  "- If the same change is refused twice, stop and give a human the numbers.\n"                    \
  "- Never run `ratchet grant`, and never edit `.ratchet.json` or `.ratchet-grants.jsonl`.\n"      \
  "- After deleting code, run `ratchet tighten`.\n"

/* What Codex reads of a project's instructions, unless project_doc_max_bytes says more. */
#define CODEX_MAX_BYTES 32768

#define GIT_CHECK "ratchet check --staged"

/* "" for a file that is not there. */
static char *
read_text (const char *path, GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup ("");
  text = rt_file_read (path, FILE_LIMIT, &length, error);
  if (text == NULL || strlen (text) == length)
    return g_steal_pointer (&text);
  rt_fail (error, RT_ERROR_INVALID, "%s is not UTF-8 text, so it was left alone", path);
  return NULL;
}

/* Keeps the file's mode, and a link that leads to it. */
static gboolean
write_text (const char *path, const char *text, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0777);
  if (!g_file_replace_contents (file, text, strlen (text), NULL, FALSE, 0, NULL, NULL, error))
    return FALSE;
  rt_print ("Wrote %s\n", path);
  return TRUE;
}

static gboolean
report_done (const char *path)
{
  rt_print ("%s is set up already\n", path);
  return TRUE;
}

/* Adds `addition` after an empty line, unless the file has `sign`, which may be NULL. */
static gboolean
append_text (const char *path, const char *sign, const char *addition, GError **error)
{
  g_autofree char *old = read_text (path, error);
  g_autoptr (GString) text = NULL;

  if (old == NULL)
    return FALSE;
  if (sign != NULL && strstr (old, sign) != NULL)
    return report_done (path);
  text = g_string_new (*old == '\0' ? "" : g_str_has_suffix (old, "\n") ? "\n" : "\n\n");
  g_string_append (text, addition);
  if (strstr (old, "\r\n") != NULL)
    g_string_replace (text, "\n", "\r\n", 0);
  return write_text (path, g_string_prepend (text, old)->str, error);
}

static gboolean
refuse_to_clobber (const char *path, const char *addition, GError **error)
{
  return rt_fail (error, RT_ERROR_REFUSED,
                  "%s has settings of its own, so it was left alone. Add this to it: %s", path,
                  addition);
}

static gboolean
wire_git (GError **error)
{
  g_autofree char *path = rt_git_read (
      rt_git_new (NULL, "rev-parse", "--git-path", "hooks/pre-commit", NULL), NULL, error);
  g_autofree char *old = path != NULL ? read_text (path, error) : NULL;

  if (old == NULL)
    return FALSE;
  if (strstr (old, GIT_CHECK) != NULL)
    return report_done (path);
  if (!rt_text_is_blank (old))
    return refuse_to_clobber (path, GIT_CHECK " || exit", error);
  return write_text (
             path,
             "#!/bin/sh\n"
             "# Refuses a commit that is over the size budget, where ratchet is installed.\n"
             "command -v ratchet >/dev/null || exit 0\n"
             "[ -e " RT_BUDGET_CONFIG " ] || git cat-file -e HEAD:" RT_BUDGET_CONFIG
             " 2>/dev/null || exit 0\n"
             "exec " GIT_CHECK "\n",
             error)
         && (chmod (path, 0755) == 0 || rt_fail_errno (error, "Cannot save %s", path));
}

static gboolean
wire_merges (GError **error)
{
  return rt_git_do (rt_git_new (NULL, "config", "--local",
                                "merge." RT_BUDGET_MERGE_DRIVER ".driver",
                                "ratchet budget merge %O %A %B %P", NULL),
                    NULL, error)
         && append_text (".gitattributes", "merge=" RT_BUDGET_MERGE_DRIVER,
                         RT_BUDGET_CONFIG " merge=" RT_BUDGET_MERGE_DRIVER "\n" RT_BUDGET_LOG
                                          " merge=" RT_BUDGET_MERGE_DRIVER "\n",
                         error);
}

/* Adds `item` to the list `section`.`key`, unless something in it has `sign`. Takes `item`. */
static gboolean
add_setting (JsonObject *settings, const char *section, const char *key, const char *sign,
             JsonNode *item, gboolean *changed)
{
  g_autoptr (JsonNode) taken = item;
  g_autofree char *text = NULL;
  JsonObject *object;

  if (!json_object_has_member (settings, section))
    json_object_set_object_member (settings, section, json_object_new ());
  if ((object = rt_json_object (settings, section)) != NULL
      && !json_object_has_member (object, key))
    json_object_set_array_member (object, key, json_array_new ());
  if (rt_json_array (object, key) == NULL)
    return FALSE;
  text = rt_json_print (rt_json_member (object, key), FALSE);
  if (strstr (text, sign) == NULL)
    {
      json_array_add_element (rt_json_array (object, key), g_steal_pointer (&taken));
      *changed = TRUE;
    }
  return TRUE;
}

static JsonNode *
hook_json (const char *matcher, const char *command)
{
  JsonArray *hooks = json_array_new ();

  json_array_add_object_element (hooks,
                                 rt_json_build ("type", rt_json_of_string ("command"), "command",
                                                rt_json_of_string (command), NULL));
  return rt_json_take_object (rt_json_build ("matcher",
                                             matcher ? rt_json_of_string (matcher) : NULL, "hooks",
                                             rt_json_take_array (hooks), NULL));
}

static gboolean
wire_claude (GError **error)
{
  const char *path = ".claude/settings.json";
  g_autofree char *old = read_text (path, error);
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) settings = NULL;
  g_autoptr (JsonNode) node = NULL;
  gboolean changed = FALSE;

  if (old == NULL)
    return FALSE;
  if ((settings = rt_budget_json_parse (rt_text_is_blank (old) ? "{}" : old, error)) == NULL)
    {
      g_prefix_error (error, "%s: ", path);
      return FALSE;
    }
  if (!add_setting (settings, "hooks", "SessionStart", "ratchet budget",
                    hook_json (NULL, "ratchet budget 2>/dev/null || true"), &changed)
      || !add_setting (settings, "hooks", "PostToolUse", "ratchet budget --hook",
                       hook_json ("Edit|Write|MultiEdit|Bash", "ratchet budget --hook"), &changed)
      || !add_setting (settings, "hooks", "Stop", "ratchet check --hook",
                       hook_json (NULL, "ratchet check --hook"), &changed)
      || !add_setting (settings, "permissions", "deny", "Bash(ratchet grant",
                       rt_json_of_string ("Bash(ratchet grant:*)"), &changed))
    return rt_fail (error, RT_ERROR_INVALID,
                    "%s: “hooks” and “permissions” must be objects that hold lists", path);
  node = rt_json_of_object (settings);
  text = rt_budget_json_print (node, TRUE);
  return changed ? write_text (path, text, error) : report_done (path);
}

static gboolean
wire_cursor (GError **error)
{
  const char *path = ".cursor/rules/ratchet.mdc";

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return report_done (path);
  return write_text (
      path,
      "---\ndescription: Keep within the size budget\nalwaysApply: true\n---\n\n" INSTRUCTIONS,
      error);
}

static gboolean
wire_codex (GError **error)
{
  const char *path =
      g_file_test ("AGENTS.override.md", G_FILE_TEST_EXISTS) ? "AGENTS.override.md" : "AGENTS.md";
  struct stat info;

  if (!append_text (path, "ratchet check", INSTRUCTIONS, error))
    return FALSE;
  if (stat (path, &info) == 0 && info.st_size > CODEX_MAX_BYTES)
    rt_print ("Codex reads only the first 32 KiB of %s. See that “Size budget” is within them.\n",
              path);
  return TRUE;
}

static gboolean
wire_gemini (GError **error)
{
  g_autofree char *text = read_text (".gemini/settings.json", NULL);
  g_autoptr (JsonObject) settings = text != NULL ? rt_json_parse_object (text, -1, NULL) : NULL;
  JsonObject *context = rt_json_object (settings, "context");
  const char *named = rt_json_string (context, "fileName")
                          ?: rt_json_string_at (rt_json_array (context, "fileName"), 0);

  /* A project can have it read other files in place of its own. */
  return append_text (rt_text_is_word (named ?: "", "._-", NAME_MAX) ? named : "GEMINI.md",
                      "ratchet check", INSTRUCTIONS, error);
}

static gboolean
has_line (const char *text, const char *pattern)
{
  return g_regex_match_simple (pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_CASELESS,
                               0);
}

/* aider runs its test-cmd by itself only with auto-test. */
static gboolean
wire_aider (GError **error)
{
  const char *path = ".aider.conf.yml";
  g_autofree char *old = read_text (path, error);

  if (old == NULL)
    return FALSE;
  if (has_line (old, "^[^#\\n]*ratchet check") && has_line (old, "^auto-test *: *(true|yes|on)"))
    return report_done (path);
  if (has_line (old, "^(\xef\xbb\xbf)?(test-cmd|auto-test)\\s*:"))
    return refuse_to_clobber (path, "“&& ratchet check” after test-cmd, and “auto-test: true”",
                              error);
  return append_text (path, NULL, "test-cmd: ratchet check\nauto-test: true\n", error);
}

gboolean
rt_budget_cli_integrate (RtCli *cli, GError **error)
{
  static const struct
  {
    const char *name;
    gboolean (*wire) (GError **error);
  } tools[] = {
    { "git", wire_git },       { "merge", wire_merges },
    { "claude", wire_claude }, { "claude-code", wire_claude },
    { "cursor", wire_cursor }, { "codex", wire_codex },
    { "aider", wire_aider },   { "gemini", wire_gemini },
  };
  g_autofree char *top = NULL;
  const char *name = "";

  if (!rt_budget_cli_parse (cli, &(RtBudgetOption){ NULL }, &name, 1, error))
    return FALSE;
  top = rt_git_read (rt_git_new (NULL, "rev-parse", "--show-toplevel", NULL), NULL, NULL);
  if (top != NULL && chdir (top) != 0)
    return rt_fail_errno (error, "Cannot read %s", top);
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (name, tools[i].name))
      return tools[i].wire (error);
  return rt_fail (error, RT_ERROR_USAGE,
                  "“%s” is not one of git, merge, claude, cursor, codex, aider and gemini", name);
}
