/* Which grant lines the owner stands behind. The log cannot say, as any program can add to it, so
 * each grant that the owner makes is also noted under the ratchet home. */
#pragma once

#include "budget/budget.h"

/* Does nothing where there is no ratchet home, as on a CI machine. */
gboolean rt_budget_approve (const RtBudgetGrant *grant, GError **error);

/* An RtBudgetGrantFilter. One approval pays for one line, not for copies of it. */
gboolean rt_budget_is_approved (const RtBudgetGrant *grant);

/* Adds to `flags` a line for each grant since the commit `since` that the owner did not approve,
 * and for each edit that loosens the budget in `folder` with no grant. It trusts no cache. */
void rt_budget_flag (const char *folder, const char *since, GPtrArray *flags);
