/* Other programs' processes. The keeper reads and ends them, since a Flatpak cannot see them. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int root;
  int pid;
  int parent;
  guint depth;    /* 0 for the root. */
  guint64 start;  /* In clock ticks. With `pid`, it names one process for good. */
  guint64 ticks;  /* Of CPU time. */
  guint64 memory; /* Resident bytes. */
  double cpu;     /* Its share of the whole PC, from 0 to 1, for the caller to fill in. */
  char *command;  /* One revealed line. */
} RtProcess;

/* An array of RtProcess: the trees of `roots`, which are ints, each process before its children
 * and they before its next sibling. It blocks. */
GArray *rt_processes_read (GArray *roots, GCancellable *cancellable, GError **error);

/* The same from the output of `ratchet-keeper --trees`. */
GArray *rt_processes_parse (const char *text);

/* Ends a process and its descendants: SIGTERM, and two seconds later SIGKILL. It fails, and
 * touches nothing, if the process has gone or is not below its root. */
void rt_process_end_async (const RtProcess *process, GAsyncReadyCallback callback,
                           gpointer user_data);
gboolean rt_process_end_finish (GAsyncResult *result, GError **error);
