#include "transcript/excerpt.h"

#include "base/error.h"
#include "transcript/decode.h"

#include <glib/gi18n.h>

#define PAGE_BYTES (512 << 10)

/* How far past a page the results of its calls are looked for. */
#define LOOK_AHEAD_BYTES (4 << 20)

typedef struct
{
  char *path;
  char *cwd;
  RtExcerptKind kind;
  gint64 offset;
  guint limit;
} Request;

static GPtrArray *
entries_new (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

void
rt_excerpt_free (RtExcerpt *self)
{
  g_ptr_array_unref (self->entries);
  g_free (self);
}

static gboolean
is_open_cb (gconstpointer entry, gconstpointer unused)
{
  return rt_entry_is_open ((RtEntry *) entry);
}

static void
look_ahead (RtExcerpt *self, RtLogFile *log)
{
  RtSpan line = self->span;
  gsize work = 0;

  while (work < LOOK_AHEAD_BYTES
         && g_ptr_array_find_with_equal_func (self->entries, NULL, is_open_cb, NULL)
         && rt_log_file_next (log, &line))
    {
      g_autoptr (GPtrArray) found = entries_new ();

      work += rt_decode_line (log, line, NULL, FALSE, found);
      for (guint i = 0; i < found->len; i++)
        if (RT_ENTRY (found->pdata[i])->kind == RT_ENTRY_RESULT)
          rt_entries_pair (self->entries, found->pdata[i]);
    }
  for (guint i = 0; line.end < log->size && i < self->entries->len; i++)
    RT_ENTRY (self->entries->pdata[i])->unsure = rt_entry_is_open (self->entries->pdata[i]);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  gint64 difference = (*(RtEntry **) a)->id - (*(RtEntry **) b)->id;

  return (difference > 0) - (difference < 0);
}

static void
read_before (RtExcerpt *self, RtLogFile *log, const char *cwd, guint limit)
{
  g_autoptr (GPtrArray) found = entries_new ();
  RtSpan line = self->span;
  guint count = 0;

  for (gsize work = 0; count < limit && work < PAGE_BYTES && rt_log_file_previous (log, &line);)
    {
      guint first = found->len;

      work += rt_decode_line (log, line, cwd, FALSE, found);
      for (guint i = first; i < found->len; i++)
        count += RT_ENTRY (found->pdata[i])->kind != RT_ENTRY_RESULT;
    }
  self->span.start = line.start;
  g_ptr_array_sort (found, compare_ids);
  for (guint i = 0; i < found->len; i++)
    rt_entries_pair (self->entries, found->pdata[i]);
  look_ahead (self, log);
}

static void
read_after (RtExcerpt *self, RtLogFile *log, const char *cwd, guint limit)
{
  RtSpan line = self->span;

  for (gsize work = 0;
       self->entries->len < limit && work < PAGE_BYTES && rt_log_file_next (log, &line);)
    work += rt_decode_line (log, line, cwd, FALSE, self->entries);
  self->span.end = line.end;
}

static RtEntry *
read_entry (RtLogFile *log, const char *cwd, gint64 id, GError **error)
{
  g_autoptr (GPtrArray) found = entries_new ();
  RtSpan line = { .end = rt_log_file_align (log, id) };

  if (rt_log_file_next (log, &line))
    {
      if (line.end - line.start > RT_UNFOLD_MAX_BYTES)
        {
          rt_fail (error, RT_ERROR_REFUSED,
                   _ ("This entry is larger than %d MiB. Read it in the agent’s log file."),
                   RT_UNFOLD_MAX_BYTES >> 20);
          return NULL;
        }
      rt_decode_line (log, line, cwd, TRUE, found);
    }
  if (id >= line.start && id - line.start < found->len)
    return g_object_ref (found->pdata[id - line.start]);
  rt_fail (error, RT_ERROR_NOT_FOUND, _ ("The transcript has no entry with that id"));
  return NULL;
}

static gboolean
read_whole (RtExcerpt *self, RtLogFile *log, const char *cwd, gint64 id, GError **error)
{
  RtEntry *entry = read_entry (log, cwd, id, error);
  g_autoptr (RtEntry) skimmed = NULL;

  if (entry == NULL)
    return FALSE;
  g_ptr_array_add (self->entries, entry);
  self->span = entry->line;
  look_ahead (self, log);
  if (entry->result == NULL || !entry->result->cut)
    return TRUE;
  skimmed = entry->result;
  entry->result = read_entry (log, cwd, skimmed->id, error);
  return entry->result != NULL;
}

RtExcerpt *
rt_excerpt_read (const char *path, const char *cwd, RtExcerptKind kind, gint64 offset, guint limit,
                 GError **error)
{
  g_autoptr (RtLogFile) log = rt_log_file_open (path, error);
  g_autoptr (RtExcerpt) self = NULL;

  if (log == NULL)
    return NULL;
  self = g_new0 (RtExcerpt, 1);
  self->entries = entries_new ();
  self->span.start = self->span.end = rt_log_file_align (log, offset);
  if (kind == RT_EXCERPT_BEFORE)
    read_before (self, log, cwd, limit);
  else if (kind == RT_EXCERPT_AFTER)
    read_after (self, log, cwd, limit);
  else if (!read_whole (self, log, cwd, offset, error))
    return NULL;
  self->has_newer = self->span.end < log->size;
  return g_steal_pointer (&self);
}

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (((Request *) data)->cwd);
  g_free (data);
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  RtExcerpt *page = rt_excerpt_read (request->path, request->cwd, request->kind, request->offset,
                                     request->limit, &error);

  rt_task_return_pointer (task, page, (GDestroyNotify) rt_excerpt_free, error);
}

void
rt_excerpt_read_async (RtAgent *agent, RtExcerptKind kind, gint64 offset, guint limit,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { rt_agent_dup_log_path (agent), g_strdup (rt_agent_get_cwd (agent)), kind,
                      offset, limit };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, read_thread);
}

RtExcerpt *
rt_excerpt_read_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
