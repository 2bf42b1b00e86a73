/* The state of the whole PC. Both calls block. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  gint64 time;         /* Monotonic. */
  guint64 total_ticks; /* Of all cores, since the PC started. */
  guint64 idle_ticks;
  guint64 memory_total; /* Bytes, as are the rest. */
  guint64 memory_used;
  guint64 disk_total; /* Of the disk that holds the ratchet home. */
  guint64 disk_free;
  guint64 disk_traffic; /* Read and written on all disks, since the PC started. */
} RtSystem;

/* What cannot be read is 0. */
void rt_system_read (RtSystem *self);

/* Other programs that keep the PC from sleeping, as logind lists them: a revealed name and a
 * reason for each, one after the other. */
GStrv rt_system_list_inhibitors (GCancellable *cancellable);
