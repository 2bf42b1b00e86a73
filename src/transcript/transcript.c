#include "transcript/transcript.h"

#include "base/error.h"
#include "base/object.h"
#include "base/problems.h"
#include "transcript/todos.h"

#define PAGE_ENTRIES 50

struct _RtTranscript
{
  GObject parent_instance;
  RtAgent *agent;
  GPtrArray *items;
  RtSpan span;
  gboolean held;
  gboolean behind;

  GCancellable *reading;
  RtExcerptKind reading_kind;
  gboolean unread; /* The log has grown since the last read at its end began. */
  gboolean wants_older;

  RtTodos *todos;
  GCancellable *searching;
  gboolean search_again;
};

RT_DEFINE_ARRAY_MODEL (RtTranscript, rt_transcript, RT_TYPE_ENTRY)

static guint todos_changed_signal;

static void search_todos (RtTranscript *self);
static void read_page (RtTranscript *self, RtExcerptKind kind, gint64 offset);

static void
todos_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtTodos *todos = rt_todos_read_finish (result);
  RtTranscript *self = user_data;
  g_autoptr (RtTodos) old = NULL;

  if (todos == NULL)
    return;
  old = self->todos;
  self->todos = todos;
  g_clear_object (&self->searching);
  if (self->search_again)
    search_todos (self);
  if (old == NULL || !json_array_equal (old->items, todos->items))
    g_signal_emit (self, todos_changed_signal, 0);
}

static void
search_todos (RtTranscript *self)
{
  self->search_again = self->searching != NULL;
  if (self->searching != NULL)
    return;
  self->searching = g_cancellable_new ();
  rt_todos_read_async (self->agent, self->todos, self->searching, todos_cb, self);
}

static RtEntry *
entry_at (RtTranscript *self, guint index)
{
  return self->items->pdata[index];
}

static gsize
weigh (RtEntry *entry)
{
  return entry->weight + (entry->result != NULL ? entry->result->weight : 0);
}

/* How many entries fit, counted from one end, without parting those of one line. */
static guint
count_fitting (RtTranscript *self, gboolean from_end)
{
  gint64 line = -1;
  gsize bytes = 0;

  for (guint i = 0; i < self->items->len; i++)
    {
      RtEntry *entry = entry_at (self, from_end ? self->items->len - 1 - i : i);

      if (entry->line.start != line
          && (i >= RT_TRANSCRIPT_MAX_ENTRIES || bytes >= RT_TRANSCRIPT_MAX_BYTES))
        return i;
      line = entry->line.start;
      bytes += weigh (entry);
    }
  return self->items->len;
}

static void
remove_items (RtTranscript *self, guint position, guint count)
{
  g_ptr_array_remove_range (self->items, position, count);
  g_list_model_items_changed (G_LIST_MODEL (self), position, count, 0);
}

static void
prepend (RtTranscript *self, RtExcerpt *page)
{
  guint kept;

  self->span.start = page->span.start;
  if (self->span.end == RT_EXCERPT_TAIL)
    self->span.end = page->span.end;
  for (guint i = 0; i < page->entries->len; i++)
    g_ptr_array_insert (self->items, (int) i, g_object_ref (page->entries->pdata[i]));
  self->wants_older = page->entries->len == 0;
  g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, page->entries->len);
  kept = count_fitting (self, FALSE);
  if (kept == self->items->len)
    return;
  self->span.end = entry_at (self, kept)->line.start;
  self->behind = TRUE;
  remove_items (self, kept, self->items->len - kept);
}

static void
append (RtTranscript *self, RtExcerpt *page)
{
  guint before = self->items->len;
  guint extra;

  self->span.end = page->span.end;
  for (guint i = 0; i < page->entries->len; i++)
    rt_entries_pair (self->items, page->entries->pdata[i]);
  extra = self->items->len - count_fitting (self, TRUE);
  self->unread |= page->has_newer;
  self->behind &= self->unread;
  g_list_model_items_changed (G_LIST_MODEL (self), before, 0, self->items->len - before);
  if (extra == 0)
    return;
  self->span.start = entry_at (self, extra)->line.start;
  remove_items (self, 0, extra);
}

static gboolean
is_nearly_full (RtTranscript *self)
{
  gsize bytes = 0;

  for (guint i = 0; i < self->items->len; i++)
    bytes += weigh (entry_at (self, i));
  return self->items->len + PAGE_ENTRIES > RT_TRANSCRIPT_MAX_ENTRIES
         || bytes > RT_TRANSCRIPT_MAX_BYTES * 3 / 4;
}

static void
carry_on (RtTranscript *self)
{
  if (self->reading != NULL)
    return;
  self->behind |= self->unread && self->held && is_nearly_full (self);
  if (self->wants_older && self->span.start > 0)
    read_page (self, RT_EXCERPT_BEFORE, self->span.start);
  else if (self->unread && !self->behind)
    read_page (self, RT_EXCERPT_AFTER, self->span.end);
}

static void
page_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtExcerpt) page = rt_excerpt_read_finish (result, &error);
  g_autoptr (RtTranscript) self = NULL;
  gboolean found_nothing;

  if (rt_error_is_cancelled (error))
    return;
  self = g_object_ref (user_data);
  if (page == NULL)
    {
      g_clear_object (&self->reading);
      rt_problem_report ("%s", error->message);
      return;
    }
  found_nothing = page->has_newer && self->reading_kind == RT_EXCERPT_AFTER;
  if (self->reading_kind == RT_EXCERPT_BEFORE)
    prepend (self, page);
  else
    append (self, page);
  g_clear_object (&self->reading);
  for (guint i = 0; i < page->entries->len; i++)
    found_nothing &= RT_ENTRY (page->entries->pdata[i])->kind == RT_ENTRY_RESULT;
  if (found_nothing && self->behind)
    read_page (self, RT_EXCERPT_AFTER, self->span.end);
  carry_on (self);

  /* This reads the whole log, so it waits until the last screen is there. */
  if (self->todos == NULL && self->searching == NULL)
    search_todos (self);
}

static void
read_page (RtTranscript *self, RtExcerptKind kind, gint64 offset)
{
  self->reading = g_cancellable_new ();
  self->reading_kind = kind;
  self->unread &= kind == RT_EXCERPT_BEFORE;
  rt_excerpt_read_async (self->agent, kind, offset, PAGE_ENTRIES, self->reading, page_cb, self);
}

static void
open_at_tail (RtTranscript *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  self->span = (RtSpan){ RT_EXCERPT_TAIL, RT_EXCERPT_TAIL };
  self->behind = self->unread = FALSE;
  self->wants_older = TRUE;
  carry_on (self);
  remove_items (self, 0, self->items->len);
}

static void
logged_cb (RtTranscript *self)
{
  self->unread = TRUE;
  carry_on (self);
  search_todos (self);
}

RtTranscript *
rt_transcript_new (RtAgent *agent)
{
  RtTranscript *self = g_object_new (RT_TYPE_TRANSCRIPT, NULL);

  self->agent = g_object_ref (agent);
  g_signal_connect_object (agent, "logged", G_CALLBACK (logged_cb), self, G_CONNECT_SWAPPED);
  open_at_tail (self);
  return self;
}

void
rt_transcript_load_older (RtTranscript *self)
{
  self->wants_older = TRUE;
  carry_on (self);
}

void
rt_transcript_load_newer (RtTranscript *self)
{
  if (self->behind && self->reading == NULL)
    read_page (self, RT_EXCERPT_AFTER, self->span.end);
}

gboolean
rt_transcript_has_newer (RtTranscript *self)
{
  return self->behind;
}

void
rt_transcript_set_held (RtTranscript *self, gboolean held)
{
  self->held = held;
  if (!held && self->behind)
    open_at_tail (self);
}

JsonArray *
rt_transcript_get_todos (RtTranscript *self)
{
  return self->todos != NULL ? self->todos->items : NULL;
}

static void
rt_transcript_finalize (GObject *object)
{
  RtTranscript *self = RT_TRANSCRIPT (object);

  g_cancellable_cancel (self->reading);
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->reading);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->todos, rt_todos_free);
  g_ptr_array_unref (self->items);
  g_object_unref (self->agent);
  G_OBJECT_CLASS (rt_transcript_parent_class)->finalize (object);
}

static void
rt_transcript_class_init (RtTranscriptClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_transcript_finalize;
  todos_changed_signal = rt_signal_new ("todos-changed", RT_TYPE_TRANSCRIPT, G_TYPE_NONE);
}

static void
rt_transcript_init (RtTranscript *self)
{
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
}
