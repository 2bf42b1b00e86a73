/* What the size budget's commands share. Scripts rely on their flags, output and exit codes, which
 * differ from other commands' in small ways: options may be abbreviated, arguments may be any
 * bytes, errors start with "ratchet: error: ", and every error but a refusal exits 2. */
#pragma once

#include "budget/budget.h"
#include "cli/commands.h"

typedef struct
{
  const char *name;
  const char *placeholder; /* NULL for a flag. */
  const char *help;        /* Marked with N_(). */
  const char **value;      /* Gets "" for a flag. */
} RtBudgetOption;

/* `options` ends with a NULL name. Values and `words` point into the command line. */
gboolean rt_budget_cli_parse (RtCli *cli, const RtBudgetOption *options, const char **words,
                              guint word_count, GError **error);

/* A whole number of 0 or more, with or without a +. NULL text leaves `number` alone. */
gboolean rt_budget_cli_number (const char *text, const char *what, gint64 *number, GError **error);

/* Prints text on stdout, or on stderr for a hook. The second takes `node`. */
void rt_budget_cli_print (gboolean is_hook, const char *text);
void rt_budget_cli_print_json (gboolean is_hook, JsonNode *node);

/* Runs the command. It prints an error itself, in the budget's manner, and so never fails. */
gboolean rt_budget_cli_run (RtCli *cli);

gboolean rt_budget_cli_check (RtCli *cli, GError **error);
gboolean rt_budget_cli_headroom (RtCli *cli, GError **error);
gboolean rt_budget_cli_brief (RtCli *cli, GError **error);
gboolean rt_budget_cli_ask (RtCli *cli, GError **error);
gboolean rt_budget_cli_grants (RtCli *cli, GError **error);
gboolean rt_budget_cli_history (RtCli *cli, GError **error);
gboolean rt_budget_cli_init (RtCli *cli, GError **error);
gboolean rt_budget_cli_grant (RtCli *cli, GError **error);
gboolean rt_budget_cli_tighten (RtCli *cli, GError **error);
gboolean rt_budget_cli_merge (RtCli *cli, GError **error);
gboolean rt_budget_cli_integrate (RtCli *cli, GError **error);
