#include "claude/log-reader.h"

#include "base/clock.h"

#include <stdio.h>
#include <sys/stat.h>

/* Small enough for the main loop to take in, and free, without a stall. */
#define BATCH_LINES 200
#define BATCH_BYTES (1 << 20)

typedef struct
{
  char *path;
  gint64 offset;
} Request;

static void
clear_line (gpointer data)
{
  g_clear_pointer (&((RtLogLine *) data)->json, json_object_unref);
}

void
rt_log_batch_free (RtLogBatch *self)
{
  g_array_unref (self->lines);
  g_free (self);
}

RtLogBatch *
rt_log_read (const char *path, gint64 offset, guint max_lines)
{
  RtLogBatch *batch = g_new0 (RtLogBatch, 1);
  FILE *log = fopen (path, "re");
  g_autofree char *text = NULL;
  size_t capacity = 0;
  gint64 end = offset;
  struct stat info;
  ssize_t length;

  batch->lines = g_array_new (FALSE, FALSE, sizeof (RtLogLine));
  g_array_set_clear_func (batch->lines, clear_line);
  if (log == NULL)
    return batch;
  fseeko (log, offset, SEEK_SET);
  while (!batch->more && (length = getline (&text, &capacity, log)) > 0 && text[length - 1] == '\n')
    {
      RtLogLine line = { rt_json_parse_output (text, length, NULL), end += length };

      g_array_append_val (batch->lines, line);
      batch->more = batch->lines->len >= max_lines || end - offset >= BATCH_BYTES;
    }
  if (fstat (fileno (log), &info) == 0)
    batch->modified = rt_clock_get_modified (&info);
  fclose (log);
  return batch;
}

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (data);
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  g_task_return_pointer (task, rt_log_read (request->path, request->offset, BATCH_LINES),
                         (GDestroyNotify) rt_log_batch_free);
}

void
rt_log_read_async (const char *path, gint64 offset, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { g_strdup (path), offset };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, read_thread);
}

RtLogBatch *
rt_log_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
