/* The log of grants. */
#pragma once

#include "budget/budget.h"

/* Gives RtBudgetGrant for every good line. The first bad line also sets `error`. */
GPtrArray *rt_budget_log_parse (const char *text, GError **error);

/* Marks what `log` adds to `old`. Returns whether it still has all of `old`. The order is free,
 * as merges change it. */
gboolean rt_budget_log_compare (GPtrArray *log, GPtrArray *old);

/* `text` with one more line, which ends as its others do. */
void rt_budget_log_append (GString *text, const RtBudgetGrant *grant);

RtBudgetGrant *rt_budget_grant_new (const char *target, gint64 before, gint64 lines,
                                    const char *reason, const char *by);
