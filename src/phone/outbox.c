#include "phone/outbox.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/object.h"
#include "phone/ntfy.h"

#define MAX_WAITING 100

/* With these, an alert is tried for about an hour. */
#define MAX_TRIES 20
#define MAX_PAUSE_SECONDS 300

struct _RtOutbox
{
  GObject parent_instance;
  char *url;
  GCancellable *cancellable;
  GPtrArray *waiting;
  JsonObject *sending; /* It stays in `waiting` meanwhile, unless it is replaced. */
  guint failures;
  guint pause;
};

G_DEFINE_FINAL_TYPE (RtOutbox, rt_outbox, G_TYPE_OBJECT)

static guint tried_signal;

RtOutbox *
rt_outbox_new (const char *url)
{
  RtOutbox *self = g_object_new (RT_TYPE_OUTBOX, NULL);

  self->url = g_strdup (url);
  return self;
}

static void
tell (RtOutbox *self, JsonObject *alert, const GError *error, gboolean retrying)
{
  g_autoptr (JsonObject) outcome =
      rt_json_build ("sequence", rt_json_of_string (rt_json_string (alert, "sequence_id")), "time",
                     rt_json_of_int (rt_clock_now ()), "error",
                     rt_json_of_string (error != NULL ? error->message : NULL), "retrying",
                     rt_json_of_bool (retrying), NULL);

  g_signal_emit (self, tried_signal, 0, outcome);
}

static void send_next (RtOutbox *self);

static gboolean
pause_over_cb (gpointer data)
{
  RT_OUTBOX (data)->pause = 0;
  send_next (data);
  return G_SOURCE_REMOVE;
}

static void
sent_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtOutbox *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) alert = NULL;
  gboolean retrying;

  if (!rt_ntfy_send_finish (result, &error) && rt_error_is_cancelled (error))
    return;
  alert = g_steal_pointer (&self->sending);
  retrying = error != NULL && !g_error_matches (error, RT_ERROR, RT_ERROR_REFUSED)
             && ++self->failures < MAX_TRIES;
  if (retrying)
    self->pause = g_timeout_add_seconds (MIN (1 << (self->failures - 1), MAX_PAUSE_SECONDS),
                                         pause_over_cb, self);
  else
    {
      self->failures = 0;
      g_ptr_array_remove (self->waiting, alert);
    }
  if (!rt_ntfy_is_clearing (alert))
    tell (self, alert, error, retrying);
  send_next (self);
}

static void
send_next (RtOutbox *self)
{
  if (self->sending != NULL || self->pause != 0 || self->waiting->len == 0)
    return;
  self->sending = json_object_ref (self->waiting->pdata[0]);
  rt_ntfy_send_async (self->url, self->sending, self->cancellable, sent_cb, self);
}

void
rt_outbox_add (RtOutbox *self, JsonObject *alert)
{
  for (guint i = self->waiting->len; i-- > 0;)
    if (rt_json_string_is (self->waiting->pdata[i], "sequence_id",
                           rt_json_string (alert, "sequence_id")))
      g_ptr_array_remove_index (self->waiting, i);
  if (self->waiting->len == MAX_WAITING)
    g_ptr_array_remove_index (self->waiting, 0);
  g_ptr_array_add (self->waiting, alert);
  send_next (self);
}

static void
sent_now_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  RtOutbox *self = g_task_get_task_data (task);
  GError *error = NULL;

  rt_ntfy_send_finish (result, &error);
  if (!rt_error_is_cancelled (error))
    tell (self, NULL, error, FALSE);
  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  /* The server is back, so the others need not sit out their pause. */
  g_clear_handle_id (&self->pause, g_source_remove);
  send_next (self);
  g_task_return_boolean (task, TRUE);
}

void
rt_outbox_send_now (RtOutbox *self, JsonObject *alert, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  GTask *task = g_task_new (NULL, NULL, callback, user_data);

  g_task_set_task_data (task, self, NULL);
  rt_ntfy_send_async (self->url, alert, self->cancellable, sent_now_cb, task);
  json_object_unref (alert);
}

static void
rt_outbox_finalize (GObject *object)
{
  RtOutbox *self = RT_OUTBOX (object);

  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->sending, json_object_unref);
  g_ptr_array_unref (self->waiting);
  g_free (self->url);
  G_OBJECT_CLASS (rt_outbox_parent_class)->finalize (object);
}

static void
rt_outbox_class_init (RtOutboxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_outbox_finalize;
  tried_signal = rt_signal_new ("tried", RT_TYPE_OUTBOX, JSON_TYPE_OBJECT);
}

static void
rt_outbox_init (RtOutbox *self)
{
  self->cancellable = g_cancellable_new ();
  self->waiting = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
}
