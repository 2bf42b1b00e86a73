#include "plugins/code/timers.h"

#define MIN_INTERVAL_MS 10000

struct _RtTimers
{
  GHashTable *by_id;
  RtBusFunc func;
  gpointer user_data;
};

typedef struct
{
  RtTimers *timers;
  RtEvent *event;
  guint source_id;
} Timer;

static void
timer_free (gpointer data)
{
  Timer *timer = data;

  g_source_remove (timer->source_id);
  rt_event_unref (timer->event);
  g_free (timer);
}

RtTimers *
rt_timers_new (RtBusFunc func, gpointer user_data)
{
  RtTimers timers = { g_hash_table_new_full (g_str_hash, g_str_equal, NULL, timer_free), func,
                      user_data };

  return g_memdup2 (&timers, sizeof timers);
}

void
rt_timers_free (RtTimers *self)
{
  g_hash_table_unref (self->by_id);
  g_free (self);
}

static gboolean
fire_cb (gpointer user_data)
{
  Timer *timer = user_data;

  timer->timers->func (timer->event, timer->timers->user_data);
  return G_SOURCE_CONTINUE;
}

gboolean
rt_timers_set (RtTimers *self, const char *id, gint64 interval_ms)
{
  Timer *timer;

  g_hash_table_remove (self->by_id, id);
  if (interval_ms == 0)
    return TRUE;
  if (g_hash_table_size (self->by_id) == RT_TIMERS_MAX)
    return FALSE;

  timer = g_new0 (Timer, 1);
  timer->timers = self;
  timer->event = rt_event_new ("timer", id, NULL);
  timer->source_id = g_timeout_add (CLAMP (interval_ms, MIN_INTERVAL_MS, G_MAXINT), fire_cb, timer);
  g_hash_table_insert (self->by_id, (char *) timer->event->id, timer);
  return TRUE;
}

gboolean
rt_timers_has (RtTimers *self, const char *id)
{
  return g_hash_table_contains (self->by_id, id);
}

void
rt_timers_clear (RtTimers *self)
{
  g_hash_table_remove_all (self->by_id);
}
