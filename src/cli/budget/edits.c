/* The commands that write the config or the log. */
#include "base/error.h"
#include "base/files.h"

#include "budget/format.h"
#include "cli/budget/commands.h"
#include "cli/output.h"
#include "process/git.h"

#include <glib/gi18n.h>

#define MERGE_LIMIT ((gsize) 16 << 20)

/* What is written must not rest on the cache. */
static const RtBudgetQuery here = { .folder = ".", .uncached = TRUE };

gboolean
rt_budget_cli_init (RtCli *cli, GError **error)
{
  const char *file_lines_text = NULL, *slack_text = NULL, *force = NULL;
  const RtBudgetOption options[] = {
    { "max-file-lines", "N", N_ ("The most lines that a file may have (400)"), &file_lines_text },
    { "slack", "N", N_ ("Room to leave in each group (0)"), &slack_text },
    { "force", NULL, N_ ("Replace the limits of a config that exists"), &force },
    { NULL },
  };
  g_autoptr (RtBudgetReport) report = NULL;
  gint64 file_lines = RT_BUDGET_DEFAULT_FILE_LINES;
  gint64 slack = 0;
  guint frozen;

  if (!rt_budget_cli_parse (cli, options, NULL, 0, error)
      || !rt_budget_cli_number (file_lines_text, "--max-file-lines", &file_lines, error)
      || !rt_budget_cli_number (slack_text, "--slack", &slack, error)
      || (report = rt_budget_init (&here, file_lines, slack, force != NULL, &frozen, error))
             == NULL)
    return FALSE;
  rt_print ("ratchet: wrote %s in %s; commit it.\n", RT_BUDGET_CONFIG, report->root);
  for (guint i = 0; i < report->groups->len; i++)
    {
      RtBudgetGroup *group = report->groups->pdata[i];

      rt_print ("  %s: ceiling %s\n", group->name, RT_COMMAS (group->ceiling));
    }
  rt_print (frozen == 1 ? "  %u file over %s lines is frozen at its size\n"
                        : "  %u files over %s lines are frozen at their size\n",
            frozen, RT_COMMAS (file_lines));
  return TRUE;
}

static gboolean
is_set (const char *variable)
{
  return g_getenv (variable) != NULL && *g_getenv (variable) != '\0';
}

static gboolean
check_human (GError **error)
{
  const char *forced = g_getenv ("RATCHET_AGENT");

  if (!rt_client_is_owner ())
    return rt_fail (
        error, RT_ERROR_REFUSED,
        "Only the owner can grant room. Ask for it: ratchet budget ask +N [--group G | --file PATH] --reason TEXT");
  if (forced != NULL ? is_set ("RATCHET_AGENT") && !g_str_equal (forced, "0")
                     : is_set ("CLAUDECODE") || is_set ("CURSOR_AGENT") || is_set ("GEMINI_CLI")
                           || is_set ("CODEX_THREAD_ID"))
    return rt_fail (
        error, RT_ERROR_REFUSED,
        "Only a human can grant room, and this is an agent’s shell. Stop and ask a human to run this in their own terminal.");
  return TRUE;
}

gboolean
rt_budget_cli_grant (RtCli *cli, GError **error)
{
  const char *group = NULL, *file = NULL, *file_lines = NULL, *slack = NULL, *scope = NULL;
  const char *reason = "", *by = NULL, *amount = NULL;
  const RtBudgetOption options[] = {
    { "group", "G", N_ ("Raise this group’s ceiling (source)"), &group },
    { "file", "PATH", N_ ("Raise this file’s cap"), &file },
    { "max-file-lines", NULL, N_ ("Raise the cap of all other files"), &file_lines },
    { "slack", NULL, N_ ("Raise the slack"), &slack },
    { "scope", NULL, N_ ("Let edited groups drop this many lines"), &scope },
    { "reason", "TEXT", N_ ("Why"), &reason },
    { "by", "NAME", N_ ("Who (your name in git)"), &by },
    { NULL },
  };
  g_autoptr (RtBudgetGrant) grant = NULL;
  g_autofree char *file_target = NULL;
  g_autofree char *user = NULL;
  g_autofree char *text = NULL;
  const char *target;
  gint64 lines = 0;

  if (!rt_budget_cli_parse (cli, options, &amount, 1, error)
      || !rt_budget_cli_number (amount, "+N", &lines, error))
    return FALSE;
  if (!!group + !!file + !!file_lines + !!slack + !!scope > 1)
    return rt_fail (error, RT_ERROR_USAGE,
                    "Give only one of --group, --file, --max-file-lines, --slack and --scope");
  if (!check_human (error))
    return FALSE;
  file_target = g_strconcat (RT_BUDGET_TARGET_FILE, file, NULL);
  target = file != NULL         ? file_target
           : file_lines != NULL ? RT_BUDGET_TARGET_FILE_LINES
           : slack != NULL      ? RT_BUDGET_TARGET_SLACK
           : scope != NULL      ? RT_BUDGET_TARGET_SCOPE
           : group != NULL      ? group
                                : "source";
  if (by == NULL)
    by = user = rt_budget_dup_user_name (".");
  if ((grant = rt_budget_grant (&here, target, lines, reason, by, error)) == NULL)
    return FALSE;
  text = rt_budget_grant_describe (grant);
  rt_print ("ratchet: granted %s\nCommit %s and %s.\n", text, RT_BUDGET_CONFIG, RT_BUDGET_LOG);
  return TRUE;
}

gboolean
rt_budget_cli_tighten (RtCli *cli, GError **error)
{
  const char *dry_run = NULL;
  const RtBudgetOption options[] = {
    { "dry-run", NULL, N_ ("Only say what would change"), &dry_run },
    { NULL },
  };
  g_autoptr (GPtrArray) changes = NULL;
  g_autofree char *text = NULL;

  if (!rt_budget_cli_parse (cli, options, NULL, 0, error)
      || (changes = rt_budget_tighten (&here, dry_run != NULL, error)) == NULL)
    return FALSE;
  rt_print ("%s", text = rt_budget_changes_describe (changes, "->"));
  rt_print ("%s\n", changes->len == 0 ? "ratchet: nothing to tighten."
                    : dry_run != NULL ? "ratchet: nothing was written."
                                      : "ratchet: tightened; commit .ratchet.json.");
  return TRUE;
}

/* git passes three temporary files and the real name, and takes the result from the second. */
gboolean
rt_budget_cli_merge (RtCli *cli, GError **error)
{
  const char *words[4];
  g_autofree char *base = NULL;
  g_autofree char *ours = NULL;
  g_autofree char *theirs = NULL;
  g_autofree char *merged = NULL;

  if (!rt_budget_cli_parse (cli, &(RtBudgetOption){ NULL }, words, G_N_ELEMENTS (words), error)
      || (base = rt_file_read (words[0], MERGE_LIMIT, NULL, error)) == NULL
      || (ours = rt_file_read (words[1], MERGE_LIMIT, NULL, error)) == NULL
      || (theirs = rt_file_read (words[2], MERGE_LIMIT, NULL, error)) == NULL)
    return FALSE;
  if ((merged = rt_budget_merge (words[3], base, ours, theirs, error)) != NULL)
    return rt_file_write (words[1], merged, -1, error);

  /* Leaves the usual conflict markers, so that neither side is lost from view. */
  rt_git_do (rt_git_new (NULL, "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", words[1],
                         words[0], words[2], NULL),
             NULL, NULL);
  return FALSE;
}
