/* Reads an agent's log forwards, on a worker thread, a batch of whole lines at a time. */
#pragma once

#include "base/json.h"

typedef struct
{
  JsonObject *json; /* NULL for a line that is not a JSON object. */
  gint64 end;       /* The offset just after it. */
} RtLogLine;

typedef struct
{
  GArray *lines;   /* RtLogLine. Empty at the end of the log. */
  gint64 modified; /* When the log was last written, in milliseconds since 1970. */
  gboolean more;
} RtLogBatch;

void rt_log_batch_free (RtLogBatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtLogBatch, rt_log_batch_free)

/* A log that cannot be read gives an empty batch. */
RtLogBatch *rt_log_read (const char *path, gint64 offset, guint max_lines);
void rt_log_read_async (const char *path, gint64 offset, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);

/* NULL only when cancelled. */
RtLogBatch *rt_log_read_finish (GAsyncResult *result);
