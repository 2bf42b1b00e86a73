/* What a new agent should do, where and how. All but `folder` and `prompt` may be NULL. */
#pragma once

#include "agents/message.h"

typedef struct
{
  char *folder;
  char *prompt;
  GPtrArray *images;
  char *label;
  char *model;
  char *mode;
  char *plugin;       /* The plugin that starts it. */
  char *conversation; /* The id of a Claude Code conversation to carry on. */

  /* To work somewhere else in `folder`'s project, such as a worktree that a launch step has yet
   * to make. Trust is then checked at the launch alone. */
  char *cwd;
  char *branch;
  JsonObject *values; /* The agent's first rt_agent_get_value()s. */
} RtTask;

RtTask *rt_task_new (const char *folder, const char *prompt);
RtTask *rt_task_copy (const RtTask *self);
void rt_task_free (RtTask *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtTask, rt_task_free)

RtMessage rt_task_get_message (const RtTask *self);
gboolean rt_task_check (const RtTask *self, GError **error);

/* A short name from the first line of the prompt. */
char *rt_task_dup_name (const RtTask *self);
