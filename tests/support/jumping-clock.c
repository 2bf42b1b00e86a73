/* Preloaded, this gives ratchet's programs a clock that a test can set without touching the PC's.
 * TEST_CLOCK names a symbolic link to the number of seconds that it is ahead.
 *
 * SIGUSR2 says that it has been set, and wakes the timers that asked to hear of that, as the kernel
 * would. libfaketime cannot do this. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define MAX_FDS 1024

static const char *link_path;
static volatile sig_atomic_t hears_of_setting[MAX_FDS];

static time_t
read_lead (void)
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
    now->tv_sec += read_lead ();
  return result;
}

int
gettimeofday (struct timeval *now, void *zone)
{
  int result = (int) syscall (SYS_gettimeofday, now, zone);

  now->tv_sec += read_lead ();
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
    real.it_value.tv_sec -= read_lead ();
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
  link_path = getenv ("TEST_CLOCK");
  sigaction (SIGUSR2, &(struct sigaction){ .sa_handler = set_cb, .sa_flags = SA_RESTART }, NULL);
}
