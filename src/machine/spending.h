/* What agents cost, by day and by project. Claude Code reports only a running total, so each rise
 * is booked to its day in the agent's own record, and saved with that total. */
#pragma once

#include "agents/agents.h"

#define RT_SPENDING_DAYS 30

typedef struct
{
  char *name;
  char *path;
  double cost;
} RtProjectCost;

/* US dollars, over the last RT_SPENDING_DAYS days. */
typedef struct
{
  double days[RT_SPENDING_DAYS]; /* Today is the last. */
  double total;
  GPtrArray *projects; /* RtProjectCost, the dearest first. */
} RtSpending;

void rt_spending_follow (RtAgents *agents);

RtSpending *rt_spending_sum (RtAgents *agents);
void rt_spending_free (RtSpending *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtSpending, rt_spending_free)
