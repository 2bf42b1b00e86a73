/* The config's RT_BUDGET_MARK: a word for each of its latest grants. git merges the config apart
 * from the log, and only this tells two equal raises from one that both branches have, as they do
 * after a squash or a cherry-pick. */
#pragma once

#include "budget/budget.h"

void rt_budget_mark_add (JsonObject *config, const RtBudgetGrant *grant);

/* The lines that both branches gained for `target` from the same grants. */
gint64 rt_budget_mark_count_shared (JsonObject *base, JsonObject *ours, JsonObject *theirs,
                                    const char *target);

/* Adds to `ours` what only `theirs` has. */
void rt_budget_mark_merge (JsonObject *base, JsonObject *ours, JsonObject *theirs);
