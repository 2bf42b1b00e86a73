/* The journal is a file of JSON lines, and the state is a replay of them:
 *
 *   {"format": 1}
 *   {"event": {…}, "to": [SUBSCRIBER…], "source": SOURCE, "number": N}   each part optional
 *   {"settled": EVENT_ID, "by": SUBSCRIBER}
 *   {"retired": SOURCE}
 */
#include "events/bus.h"

#include "base/error.h"
#include "base/files.h"
#include "base/object.h"
#include "base/problems.h"

#include <glib/gi18n.h>

#define FORMAT 1
#define MAX_JOURNAL_SIZE ((gsize) 256 << 20)

/* How far the journal may grow past its last rewrite. */
#define REWRITE_AFTER_BYTES 65536

/* Nothing tells a process that a full disk has room again. */
#define RETRY_MS 1000

typedef struct
{
  RtBusFilter filter;
  RtBusFunc func; /* NULL while it is not subscribed. */
  gpointer user_data;
  GQueue owed;
  GQueue postponed; /* Those of them that wait for the journal. */
} Subscriber;

struct _RtBus
{
  GObject parent_instance;
  char *path;
  gint64 rewrite_at; /* 0 while the journal has no first line. */
  guint retry_id;    /* Not 0 while the journal lacks something. */
  GHashTable *subscribers;
  JsonObject *last_numbers;
};

G_DEFINE_FINAL_TYPE (RtBus, rt_bus, G_TYPE_OBJECT)

static guint event_signal;

static void
clear_events (GQueue *events)
{
  g_queue_clear_full (events, (GDestroyNotify) rt_event_unref);
}

static void
subscriber_free (gpointer data)
{
  Subscriber *subscriber = data;

  clear_events (&subscriber->owed);
  clear_events (&subscriber->postponed);
  g_free (subscriber);
}

static Subscriber *
ensure_subscriber (RtBus *self, const char *name)
{
  if (!g_hash_table_contains (self->subscribers, name))
    g_hash_table_insert (self->subscribers, g_strdup (name), g_new0 (Subscriber, 1));
  return g_hash_table_lookup (self->subscribers, name);
}

static GList *
find_owed (RtBus *self, const char *name, const char *event_id)
{
  Subscriber *subscriber = g_hash_table_lookup (self->subscribers, name);

  for (GList *link = subscriber != NULL ? subscriber->owed.head : NULL; link != NULL;
       link = link->next)
    if (g_str_equal (((RtEvent *) link->data)->id, event_id))
      return link;
  return NULL;
}

static void
apply (RtBus *self, JsonObject *entry)
{
  g_autoptr (RtEvent) event = rt_event_new_from_json (rt_json_object (entry, "event"));
  g_auto (GStrv) recipients = rt_json_dup_strv (rt_json_array (entry, "to"));
  const char *source = rt_json_string (entry, "source");
  const char *retired = rt_json_string (entry, "retired");
  const char *settled = rt_json_string (entry, "settled");
  const char *by = rt_json_string (entry, "by");
  GList *link = settled != NULL && by != NULL ? find_owed (self, by, settled) : NULL;

  for (guint i = 0; event != NULL && recipients[i] != NULL; i++)
    g_queue_push_tail (&ensure_subscriber (self, recipients[i])->owed, rt_event_ref (event));
  if (source != NULL)
    json_object_set_int_member (self->last_numbers, source, rt_json_int (entry, "number"));
  if (rt_json_member (self->last_numbers, retired) != NULL)
    json_object_remove_member (self->last_numbers, retired);
  if (link != NULL)
    {
      rt_event_unref (link->data);
      g_queue_delete_link (&ensure_subscriber (self, by)->owed, link);
    }
}

static void
add_line (GString *text, JsonObject *taken)
{
  g_autoptr (JsonObject) entry = taken;
  g_autofree char *line = rt_json_print_object (entry, FALSE);

  g_string_append_printf (text, "%s\n", line);
}

/* Replaces the journal with the fewest lines that give today's state. */
static gboolean
rewrite (RtBus *self, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GList) sources = json_object_get_members (self->last_numbers);
  GHashTableIter iter;
  const char *name;
  Subscriber *subscriber;

  add_line (text, rt_json_build ("format", rt_json_of_int (FORMAT), NULL));
  for (GList *source = sources; source != NULL; source = source->next)
    add_line (text, rt_json_build ("source", rt_json_of_string (source->data), "number",
                                   rt_json_of_int (rt_json_int (self->last_numbers, source->data)),
                                   NULL));
  g_hash_table_iter_init (&iter, self->subscribers);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &subscriber))
    for (GList *link = subscriber->owed.head; link != NULL; link = link->next)
      add_line (text, rt_json_build ("event", rt_json_of_object (((RtEvent *) link->data)->json),
                                     "to", rt_json_of_strv ((const char *[]){ name, NULL }), NULL));

  if (!rt_file_write (self->path, text->str, (gssize) text->len, error))
    return FALSE;
  self->rewrite_at = 2 * (gint64) text->len + REWRITE_AFTER_BYTES;
  return TRUE;
}

/* What a subscriber did could not be noted while the journal lags, and would be done again. */
static void
deliver (RtBus *self, const char *name, RtEvent *event)
{
  Subscriber *subscriber = g_hash_table_lookup (self->subscribers, name);

  /* An earlier delivery may have switched it off. */
  if (subscriber == NULL || subscriber->func == NULL)
    return;
  if (self->retry_id != 0)
    g_queue_push_tail (&subscriber->postponed, rt_event_ref (event));
  else
    subscriber->func (event, subscriber->user_data);
}

static void
deliver_postponed (RtBus *self)
{
  g_autoptr (GList) names = g_hash_table_get_keys (self->subscribers);

  for (GList *name = names; name != NULL; name = name->next)
    {
      Subscriber *subscriber = g_hash_table_lookup (self->subscribers, name->data);
      g_autolist (RtEvent) events = subscriber->postponed.head;

      g_queue_init (&subscriber->postponed);
      for (GList *link = events; link != NULL; link = link->next)
        deliver (self, name->data, link->data);
    }
}

static gboolean
retry_cb (gpointer user_data)
{
  RtBus *self = user_data;

  if (!rewrite (self, NULL))
    return G_SOURCE_CONTINUE;
  self->retry_id = 0;
  deliver_postponed (self);
  return G_SOURCE_REMOVE;
}

static void
commit (RtBus *self, JsonObject *taken)
{
  g_autoptr (JsonObject) entry = taken;
  g_autofree char *line = rt_json_print_object (entry, FALSE);
  g_autoptr (GError) error = NULL;
  gint64 size = 0;

  apply (self, entry);
  if (self->rewrite_at > 0)
    size = rt_file_append_line (self->path, line, &error);
  if (size >= self->rewrite_at)
    rewrite (self, &error);
  if (error == NULL)
    return;

  /* The next try then writes the whole state, this entry included. */
  self->rewrite_at = 0;
  if (self->retry_id == 0)
    self->retry_id = g_timeout_add (RETRY_MS, retry_cb, self);
  rt_problem_report ("%s", error->message);
}

void
rt_bus_publish_numbered (RtBus *self, const char *source, gint64 number, RtEvent *event)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) recipients = NULL;
  GHashTableIter iter;
  const char *name;
  Subscriber *subscriber;

  if (source != NULL && number <= rt_json_int (self->last_numbers, source))
    return;
  g_hash_table_iter_init (&iter, self->subscribers);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &subscriber))
    if (subscriber->func != NULL
        && (subscriber->filter == NULL || subscriber->filter (event, subscriber->user_data)))
      g_strv_builder_add (names, name);
  recipients = g_strv_builder_end (names);
  if (source != NULL || recipients[0] != NULL)
    commit (self,
            rt_json_build ("event", recipients[0] != NULL ? rt_json_of_object (event->json) : NULL,
                           "to", rt_json_of_strv ((const char *const *) recipients), "source",
                           rt_json_of_string (source), "number", rt_json_of_int (number), NULL));
  for (guint i = 0; recipients[i] != NULL; i++)
    deliver (self, recipients[i], event);
  g_signal_emit (self, event_signal, 0, event);
}

void
rt_bus_publish (RtBus *self, RtEvent *event)
{
  rt_bus_publish_numbered (self, NULL, 0, event);
}

void
rt_bus_retire (RtBus *self, const char *source)
{
  if (json_object_has_member (self->last_numbers, source))
    commit (self, rt_json_build ("retired", rt_json_of_string (source), NULL));
}

static gpointer
ref_event_cb (gconstpointer event, gpointer unused)
{
  return rt_event_ref ((RtEvent *) event);
}

static GList *
copy_owed (Subscriber *subscriber)
{
  return g_list_copy_deep (subscriber->owed.head, ref_event_cb, NULL);
}

void
rt_bus_subscribe (RtBus *self, const char *name, RtBusFilter filter, RtBusFunc func,
                  gpointer user_data)
{
  Subscriber *subscriber = ensure_subscriber (self, name);
  g_autolist (RtEvent) owed = copy_owed (subscriber);

  clear_events (&subscriber->postponed);
  subscriber->filter = filter;
  subscriber->func = func;
  subscriber->user_data = user_data;
  for (GList *link = owed; link != NULL; link = link->next)
    deliver (self, name, link->data);
}

void
rt_bus_settle (RtBus *self, const char *name, const RtEvent *event)
{
  if (find_owed (self, name, event->id) != NULL)
    commit (self, rt_json_build ("settled", rt_json_of_string (event->id), "by",
                                 rt_json_of_string (name), NULL));
}

gboolean
rt_bus_claim (RtBus *self, const char *name, RtEvent *event)
{
  rt_bus_settle (self, name, event);
  if (self->retry_id == 0)
    return TRUE;
  g_queue_push_head (&ensure_subscriber (self, name)->owed, rt_event_ref (event));
  deliver (self, name, event);
  return FALSE;
}

void
rt_bus_unsubscribe (RtBus *self, const char *name, gboolean forget)
{
  Subscriber *subscriber = ensure_subscriber (self, name);
  g_autolist (RtEvent) owed = forget ? copy_owed (subscriber) : NULL;

  clear_events (&subscriber->postponed);
  subscriber->func = NULL;
  for (GList *link = owed; link != NULL; link = link->next)
    rt_bus_settle (self, name, link->data);
}

static gboolean
load (RtBus *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize length = 0;
  g_autofree char *text = rt_file_read (self->path, MAX_JOURNAL_SIZE, &length, &cause);
  const char *newline;

  if (text == NULL)
    return g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
           || rt_fail (error, RT_ERROR_SETUP, "%s", cause->message);
  for (const char *line = text; (newline = memchr (line, '\n', text + length - line)) != NULL;
       line = newline + 1)
    {
      g_autoptr (JsonObject) entry = rt_json_parse_own (line, newline - line, NULL);

      if (rt_json_int (entry, "format") > FORMAT)
        return rt_fail (error, RT_ERROR_SETUP,
                        _ ("%s was written by a newer ratchet. Update ratchet to open it."),
                        self->path);
      if (entry == NULL)
        rt_problem_report (_ ("A damaged line in %s was skipped, so a plugin may miss an event."),
                           self->path);
      apply (self, entry);
    }
  return TRUE;
}

static void
rt_bus_finalize (GObject *object)
{
  RtBus *self = RT_BUS (object);

  g_clear_handle_id (&self->retry_id, g_source_remove);
  g_free (self->path);
  g_hash_table_unref (self->subscribers);
  json_object_unref (self->last_numbers);
  G_OBJECT_CLASS (rt_bus_parent_class)->finalize (object);
}

static void
rt_bus_class_init (RtBusClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_bus_finalize;
  event_signal = rt_signal_new ("event", RT_TYPE_BUS, RT_TYPE_EVENT);
}

static void
rt_bus_init (RtBus *self)
{
  self->subscribers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, subscriber_free);
  self->last_numbers = json_object_new ();
}

RtBus *
rt_bus_new (const char *journal_path, GError **error)
{
  g_autoptr (RtBus) self = g_object_new (RT_TYPE_BUS, NULL);

  self->path = g_strdup (journal_path);
  return load (self, error) ? g_steal_pointer (&self) : NULL;
}
