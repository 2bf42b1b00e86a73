/* The worktrees of all projects. A worktree is named by its path: whatever acts on one asks git
 * afresh for its branch. Its neighbours: worktree-list.h, start.h, review.h, comments.h, actions.h,
 * open.h and conversations.h. */
#pragma once

#include "agents/agents.h"

#define RT_TYPE_WORKTREES (rt_worktrees_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktrees, rt_worktrees, RT, WORKTREES, GObject)

/* Signal: setup-output (const char *path), when rt_worktrees_dup_setup_output() has grown. */
RtWorktrees *rt_worktrees_new (RtBus *bus, RtProjects *projects, RtAgents *agents);
void rt_worktrees_shutdown (RtWorktrees *self);

/* A new array of the RtAgents in the worktree at `path`, newest first, less the archived ones. */
GPtrArray *rt_worktrees_list_agents (RtWorktrees *self, const char *path);

/* What making the worktree ready has printed so far, the set-up command included; or NULL. An
 * agent's worktree is its rt_agent_get_cwd(). After a failure, Retry is rt_agent_resume(). */
char *rt_worktrees_dup_setup_output (RtWorktrees *self, const char *path);

/* Tells the agent of the worktree at `path`: one that is live, else the newest. With none there,
 * it starts one. Gives that agent. */
void rt_worktrees_tell_async (RtWorktrees *self, const char *path, const RtMessage *message,
                              GAsyncReadyCallback callback, gpointer user_data);
RtAgent *rt_worktrees_tell_finish (GAsyncResult *result, GError **error);
