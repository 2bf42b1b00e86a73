/* Tasks that must not overlap wait in a queue on the main thread, where waiting costs no worker.
 * A turn ends when its task has completed. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  RT_TURN_PLAN,     /* By project: choosing names. */
  RT_TURN_WORKTREE, /* By worktree: making it ready, or acting on it. Taken before RT_TURN_WRITE. */
  RT_TURN_WRITE,    /* By project: all that changes the repo. */
} RtTurn;

void rt_turn_take (RtTurn turn, const char *path, GTask *task, void (*begin) (GTask *task));
void rt_turn_run_in_thread (RtTurn turn, const char *path, GTask *task, GTaskThreadFunc func);
