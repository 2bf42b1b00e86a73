/* The timers that a plugin's code has set. The engine keeps their time. */
#pragma once

#include "events/bus.h"

#define RT_TIMERS_MAX 100

typedef struct _RtTimers RtTimers;

/* `func` gets a "timer" event with the timer's id: the same object each time that it fires. */
RtTimers *rt_timers_new (RtBusFunc func, gpointer user_data);
void rt_timers_free (RtTimers *self);

/* Starts or replaces a timer, or with an interval of 0 ends it. FALSE if there is no room for it.
 */
gboolean rt_timers_set (RtTimers *self, const char *id, gint64 interval_ms);

gboolean rt_timers_has (RtTimers *self, const char *id);
void rt_timers_clear (RtTimers *self);
