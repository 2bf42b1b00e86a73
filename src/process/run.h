/* Running a short, well-behaved command, such as git, for its output. Anything that a plugin or a
 * project supplies belongs under a keeper instead: see kept.h. */
#pragma once

#include "process/command.h"

#include <gio/gio.h>

typedef struct
{
  int code;  /* Its exit code, or -1 if a signal ended it. */
  char *out; /* Any bytes, with a NUL added. */
  gsize out_length;
  char *err; /* Valid UTF-8, trimmed. */
} RtOutput;

void rt_output_free (RtOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtOutput, rt_output_free)

/* Steps through the NUL-ended fields of `out`. `at` starts as NULL. NULL at the end. */
char *rt_output_next_field (const RtOutput *self, char **at);

/* An exit code other than 0 is a result, not an error. Cancelling it, or its time limit
 * (G_IO_ERROR_TIMED_OUT), ends the command's process group. */
void rt_run_async (const RtCommand *command, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data);
RtOutput *rt_run_finish (GAsyncResult *result, GError **error);

/* The same, blocking: for worker threads and the command line. */
RtOutput *rt_run (const RtCommand *command, GCancellable *cancellable, GError **error);
