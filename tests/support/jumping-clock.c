/* Preloaded, this gives ratchet's programs a clock that a test can set without touching the PC's.
 * TEST_CLOCK names a symbolic link to the number of seconds that it is ahead.
 *
 * SIGUSR2 says that it has been set, and wakes the timers that asked to hear of that, as the kernel
 * would. libfaketime cannot do this.
 *
 * TEST_SKIPPED names such a link for the monotonic clock, so that a test need not sit out a
 * timeout. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define MAX_FDS 1024
#define LOOK_EVERY_MS 50

static const char *lead_link;
static const char *skipped_link;
static volatile sig_atomic_t hears_of_setting[MAX_FDS];

static time_t
read_seconds (const char *link_path)
{
  char text[32] = "";

  return link_path != NULL && readlink (link_path, text, sizeof text - 1) > 0
             ? strtol (text, NULL, 10)
             : 0;
}

int
clock_gettime (clockid_t clock, struct timespec *now)
{
  int result = (int) syscall (SYS_clock_gettime, clock, now);

  if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)
    now->tv_sec += read_seconds (lead_link);
  else if (clock == CLOCK_MONOTONIC)
    now->tv_sec += read_seconds (skipped_link);
  return result;
}

static long
get_monotonic_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Waits in short spells, to notice when time has been skipped. */
int
ppoll (struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask)
{
  long left = timeout != NULL ? timeout->tv_sec * 1000 + (timeout->tv_nsec + 999999) / 1000000 : 0;
  long end = get_monotonic_ms () + left;
  int result;

  do
    {
      long ms = skipped_link != NULL && left > LOOK_EVERY_MS ? LOOK_EVERY_MS : left;
      struct timespec spell = { ms / 1000, ms % 1000 * 1000000 };

      result =
          (int) syscall (SYS_ppoll, fds, count, timeout != NULL ? &spell : NULL, mask, _NSIG / 8);
    }
  while (result == 0 && (left = end - get_monotonic_ms ()) > 0);
  return result;
}

int
poll (struct pollfd *fds, nfds_t count, int ms)
{
  return ppoll (fds, count, ms >= 0 ? &(struct timespec){ ms / 1000, ms % 1000 * 1000000L } : NULL,
                NULL);
}

int
gettimeofday (struct timeval *now, void *zone)
{
  int result = (int) syscall (SYS_gettimeofday, now, zone);

  now->tv_sec += read_seconds (lead_link);
  return result;
}

time_t
time (time_t *copy)
{
  struct timespec now;

  clock_gettime (CLOCK_REALTIME, &now);
  if (copy != NULL)
    *copy = now.tv_sec;
  return now.tv_sec;
}

int
timerfd_settime (int fd, int flags, const struct itimerspec *when, struct itimerspec *old)
{
  struct itimerspec real = *when;

  if (fd < MAX_FDS)
    hears_of_setting[fd] = (flags & TFD_TIMER_CANCEL_ON_SET) != 0;
  if (flags & TFD_TIMER_CANCEL_ON_SET)
    real.it_value.tv_sec -= read_seconds (lead_link);
  return (int) syscall (SYS_timerfd_settime, fd, flags, &real, old);
}

static void
set_cb (int number)
{
  int saved = errno;

  for (int fd = 0; fd < MAX_FDS; fd++)
    if (hears_of_setting[fd])
      syscall (SYS_timerfd_settime, fd, 0, &(struct itimerspec){ .it_value.tv_nsec = 1 }, NULL);
  errno = saved;
}

__attribute__ ((constructor)) static void
start (void)
{
  if (strncmp (program_invocation_short_name, "ratchet", strlen ("ratchet")) != 0)
    return;
  lead_link = getenv ("TEST_CLOCK");
  skipped_link = getenv ("TEST_SKIPPED");
  sigaction (SIGUSR2, &(struct sigaction){ .sa_handler = set_cb, .sa_flags = SA_RESTART }, NULL);
}
