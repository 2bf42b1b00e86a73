/* A program under a keeper, seen from the engine. keeper/keeper.h describes the other side. */
#pragma once

#include "process/command.h"

#include <gio/gio.h>

typedef struct
{
  /* Where a later engine can attach. Optional. */
  const char *socket_path;

  /* With a log, the program's output goes there, it can be fed, and it outlives the engine.
   * Without, its output comes as signals and it ends once nothing holds it: this object, the
   * engine's life, or another keeper's `holds`. */
  const char *log_path;

  const char *const *holds;   /* Sockets of other keepers, held for as long as this one lives. */
  const char *const *removes; /* Files deleted when the program has ended. */
  int shared_fd;              /* If above 0, it becomes the program's descriptor 3. Closed here. */
} RtKeptOptions;

#define RT_TYPE_KEPT (rt_kept_get_type ())
G_DECLARE_FINAL_TYPE (RtKept, rt_kept, RT, KEPT, GObject)

/* Signals:
 *   attached ()              The keeper has answered.
 *   out, err (const char *)  A line of output, as valid UTF-8. A long one comes in pieces.
 *   grew ()                  The log is longer.
 *   stalled ()               rt_kept_get_stall() has changed.
 *   strays (GStrv)           The commands of the adopted processes.
 *   failed (const char *)    Why there will be no keeper. `ended` follows.
 *   ended ()                 The keeper has gone, and the program's whole tree with it. */

/* `command` is rewritten in the process. `options` may be NULL. */
RtKept *rt_kept_start (RtCommand *command, const RtKeptOptions *options, GError **error);

/* The same, but the process is made on a thread, since on a busy PC that waits for a core. It takes
 * `command`. Dropping the object waits until the process is there. */
RtKept *rt_kept_start_aside (RtCommand *command, const RtKeptOptions *options, GError **error);

/* NULL if no keeper listens there. */
RtKept *rt_kept_attach (const char *socket_path);

/* Writes `message` to the program whole, and in the same step adds `record`, which may be NULL,
 * to its log. Neither holds a tab or a line break. */
void rt_kept_feed (RtKept *self, const char *record, const char *message);
void rt_kept_feed_take (RtKept *self, const char *record, char *message);

/* After `grace_ms`, the tree gets SIGTERM, and two seconds later SIGKILL. */
void rt_kept_end (RtKept *self, guint grace_ms);

void rt_kept_ask_strays (RtKept *self);

/* The keeper's process id, or 0 before it has answered. */
int rt_kept_get_pid (RtKept *self);

/* During "out" and "err": whether a line end followed this text. */
gboolean rt_kept_has_line_ended (RtKept *self);

/* Why the log cannot be written, as an errno, or 0. */
int rt_kept_get_stall (RtKept *self);

/* After "ended", for a program without a log: its exit code, or -1 and the signal. */
int rt_kept_get_exit_code (RtKept *self);
int rt_kept_get_exit_signal (RtKept *self);
