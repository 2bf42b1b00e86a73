/* An agent's to-do list. Claude Code keeps one with TaskCreate and TaskUpdate, or with TodoWrite.
 */
#pragma once

#include "agents/agent.h"

typedef struct
{
  JsonArray *items; /* [{id, text, status: pending | in_progress | completed}], text revealed. */
  gint64 end;       /* How much of the log that covers. */
} RtTodos;

void rt_todos_free (RtTodos *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtTodos, rt_todos_free)

/* Searches the log past what `known` covers, on a worker thread. `known` may be NULL. */
void rt_todos_read_async (RtAgent *agent, const RtTodos *known, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);

/* NULL only when cancelled. */
RtTodos *rt_todos_read_finish (GAsyncResult *result);
