#include "cli/budget/commands.h"

#include "base/error.h"
#include "budget/format.h"
#include "cli/output.h"

#include <glib/gi18n.h>
#include <stdio.h>

void
rt_budget_cli_print (gboolean is_hook, const char *text)
{
  fputs (text, is_hook ? stderr : stdout);
}

void
rt_budget_cli_print_json (gboolean is_hook, JsonNode *node)
{
  g_autofree char *text = rt_budget_json_print (node, TRUE);

  rt_budget_cli_print (is_hook, text);
  json_node_unref (node);
}

gboolean
rt_budget_cli_run (RtCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (cli->command->run (cli, &error))
    return TRUE;
  rt_print_error ("error: %s", error->message);
  cli->exit_code = g_error_matches (error, RT_ERROR, RT_ERROR_REFUSED) ? 1 : 2;
  return TRUE;
}

/* The first name that fits wins, so "budget" follows the commands that start with it. */
const RtCliCommand rt_budget_commands[] = {
  { "init", "", N_ ("Record today’s size as the budget"), rt_budget_cli_init },
  { "check", "", N_ ("Refuse growth past the budget"), rt_budget_cli_check },
  { "budget ask", "+N --reason TEXT", N_ ("Ask the owner for room, as an agent"),
    rt_budget_cli_ask },
  { "budget brief", "", NULL, rt_budget_cli_brief },
  { "budget grants", "", N_ ("List the grants"), rt_budget_cli_grants },
  { "budget history", "", N_ ("Show the size at past commits"), rt_budget_cli_history },
  { "budget merge", "BASE OURS THEIRS PATH", NULL, rt_budget_cli_merge },
  { "budget", "", N_ ("Show how much room is left"), rt_budget_cli_headroom },
  { "grant", "+N --reason TEXT", N_ ("Raise a limit, as a human"), rt_budget_cli_grant },
  { "tighten", "", N_ ("Lower the limits to today’s size"), rt_budget_cli_tighten },
  { "integrate", "NAME", N_ ("Wire it into git, merge, claude, cursor, codex, aider or gemini"),
    rt_budget_cli_integrate },
  { NULL },
};
