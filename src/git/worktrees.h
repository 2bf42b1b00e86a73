/* The worktrees of all projects. */
#pragma once

#include "agents/agents.h"

#define RT_TYPE_WORKTREES (rt_worktrees_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktrees, rt_worktrees, RT, WORKTREES, GObject)

RtWorktrees *rt_worktrees_new (RtBus *bus, RtProjects *projects, RtAgents *agents, GError **error);
void rt_worktrees_shutdown (RtWorktrees *self);
