#include "ui/scheduling.h"

#include <glib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SLICE_NANOSECONDS 300000
#define RESET_ON_FORK 1

/* The kernel's struct sched_attr, which glibc has only from 2.41 on. */
typedef struct
{
  guint32 size, policy;
  guint64 flags;
  gint32 nice;
  guint32 priority;
  guint64 slice, deadline, period;
} Attributes;

void
rt_ask_for_short_turns (void)
{
  Attributes attributes = { 0 };

  if (syscall (SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0)
    return;
  attributes.flags |= RESET_ON_FORK;
  attributes.slice = SLICE_NANOSECONDS;
  syscall (SYS_sched_setattr, 0, &attributes, 0);
}
