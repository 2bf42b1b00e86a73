/* Where a new task works: in a new worktree, on an existing branch or worktree, in the folder
 * itself, or where a conversation from a terminal left off. */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_WORKPLACE (rt_workplace_get_type ())
G_DECLARE_FINAL_TYPE (RtWorkplace, rt_workplace, RT, WORKPLACE, AdwBin)

/* Offers what `folder` allows. NULL leaves nothing to choose. */
void rt_workplace_set_folder (RtWorkplace *self, RtEngine *engine, const char *folder);

/* Names the new branch after the task, until the owner names it. */
void rt_workplace_set_prompt (RtWorkplace *self, const char *prompt);

/* Like rt_agents_start_async(), in the chosen place. */
void rt_workplace_start_async (RtWorkplace *self, const RtTask *task, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
RtAgent *rt_workplace_start_finish (GAsyncResult *result, GError **error);
