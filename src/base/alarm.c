#include "base/alarm.h"

#include "base/files.h"

#include <glib-unix.h>
#include <sys/timerfd.h>

/* With no descriptor to spare, the caller gets to look at the clock and ask again. */
#define RETRY_MS 1000

typedef struct
{
  RtFd fd;
  GSourceOnceFunc func;
  gpointer user_data;
} Alarm;

static void
alarm_free (gpointer data)
{
  g_autofree Alarm *alarm = data;

  rt_fd_clear (&alarm->fd);
}

static gboolean
ring_cb (int fd, GIOCondition condition, gpointer data)
{
  Alarm *alarm = data;

  alarm->func (alarm->user_data);
  return G_SOURCE_REMOVE;
}

guint
rt_alarm_add (gint64 time, GSourceOnceFunc func, gpointer user_data)
{
  Alarm alarm = { timerfd_create (CLOCK_REALTIME, TFD_CLOEXEC), func, user_data };

  /* A time of 0 would switch the timer off. */
  gint64 due = MAX (time, 1);
  struct itimerspec when = { .it_value = { due / 1000, due % 1000 * 1000000 } };

  if (alarm.fd < 0)
    return g_timeout_add_once (RETRY_MS, func, user_data);
  timerfd_settime (alarm.fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &when, NULL);
  return g_unix_fd_add_full (G_PRIORITY_DEFAULT, alarm.fd, G_IO_IN, ring_cb,
                             g_memdup2 (&alarm, sizeof alarm), alarm_free);
}
