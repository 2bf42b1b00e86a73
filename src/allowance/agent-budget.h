/* What an agent's work is judged against, and the headroom on its card. */
#pragma once

#include "agents/agents.h"
#include "budget/budget.h"

/* Signs the notes, asks and messages. No plugin can have this name. */
#define RT_ALLOWANCE_NAME "size budget"

/* A query that owns its strings, for a worker thread. Only approved grants count in it. */
typedef RtBudgetQuery RtOwnedQuery;

/* With a NULL `agent`, or one that has no starting commit, HEAD is trusted. */
RtOwnedQuery *rt_owned_query_new (const char *folder, RtAgent *agent);
void rt_owned_query_free (RtOwnedQuery *self);

/* Gives each launch in a repo with a budget its starting commit, and keeps the cards true. */
void rt_agent_budgets_follow (RtAgents *agents);

/* What its card says of the budget, or NULL. */
char *rt_agent_budget_dup_line (RtAgent *agent);

/* For a change that the agent's log does not show. */
void rt_agent_budget_refresh (RtAgent *agent);
