/* The limits of the owner's Claude plan, as agents last heard of them. An API key has none. */
#pragma once

#include "agents/agents.h"

typedef struct
{
  const char *name; /* Translated. */
  double used;      /* From 0 to 1, or -1 where Claude Code did not say. */
  gint64 resets;    /* Seconds since 1970. */
} RtLimit;

/* An array of RtLimit, without those that have been reset since. */
GArray *rt_limits_list (RtAgents *agents);

/* Such as "Resets today at 14:00". */
char *rt_limit_describe_reset (const RtLimit *self);
