#pragma once

#include "agents/agent-private.h"

struct _RtAgents
{
  GObject parent_instance;
  RtAgentHost host;
  GPtrArray *items;
  GHashTable *by_id;
  GHashTable *waking; /* The agents that have yet to catch up with their logs. */
  GCancellable *cancellable;
  gboolean listed;
};

/* Adds to `items`. The caller tells the model. */
void rt_agents_insert (RtAgents *self, RtAgent *agent);
void rt_agents_append (RtAgents *self, RtAgent *agent);
void rt_agents_check_loaded (RtAgents *self);
