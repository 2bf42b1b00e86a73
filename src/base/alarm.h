/* Waiting for a time on the clock. GLib's timeouts count the time that the PC runs, so they are
 * late after it has slept, and take no notice when the clock is set. */
#pragma once

#include <glib.h>

/* Calls `func` once from the main loop: when the clock reaches `time`, in milliseconds since 1970,
 * or before that if the clock is set or the PC wakes. Returns the id of its source. */
guint rt_alarm_add (gint64 time, GSourceOnceFunc func, gpointer user_data);
