#pragma once

#include "git/worktrees.h"

/* Marks an agent, among its values, as one whose folder is a worktree to make ready. */
#define RT_WORKTREE_VALUE "worktree"

struct _RtWorktrees
{
  GObject parent_instance;
  RtProjects *projects;
  RtAgents *agents;
  GHashTable *lists;        /* RtWorktreeList, by project. */
  GHashTable *comments;     /* RtComments, by checkout. */
  GHashTable *preparations; /* Those under way, by worktree. */
  GMutex mutex;
  GCond acted;
  guint acting; /* The threads that are in an action. */
};

/* Refreshes the project's list, if it is watched. */
void rt_worktrees_touch (RtWorktrees *self, const char *project);

/* Empties the drafts of a worktree whose files have gone with it. */
void rt_worktrees_forget_comments (RtWorktrees *self, const char *path);

/* The launch step. */
void rt_worktrees_prepare (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer worktrees);

/* Returns the new RtAgent on `done`. */
void rt_worktrees_start_agent (RtWorktrees *self, const RtTask *task, GTask *done);
