#include "machine/system.h"

#include "base/paths.h"
#include "base/text.h"

#include <sys/statvfs.h>
#include <unistd.h>

#define TIMEOUT_MS 1000
#define LABEL_CHARS 120

static char *
read_proc (const char *path)
{
  char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

static guint64
find_kibibytes (const char *text, const char *label)
{
  const char *found = strstr (text, label);

  return found != NULL ? g_ascii_strtoull (found + strlen (label), NULL, 10) * 1024 : 0;
}

/* The first line's columns: user, nice, system, idle, iowait, irq, softirq and steal. */
static void
read_ticks (RtSystem *self)
{
  g_autofree char *stat = read_proc ("/proc/stat");
  char *at = strchr (stat, ' ');

  for (int column = 0; at != NULL && column < 8; column++)
    {
      guint64 ticks = g_ascii_strtoull (at, &at, 10);

      self->total_ticks += ticks;
      if (column == 3 || column == 4)
        self->idle_ticks += ticks;
    }
}

void
rt_system_read (RtSystem *self)
{
  g_autofree char *memory = read_proc ("/proc/meminfo");
  g_autofree char *paging = read_proc ("/proc/vmstat");
  struct statvfs disk;

  *self = (RtSystem){ .time = g_get_monotonic_time () };
  read_ticks (self);
  self->memory_total = find_kibibytes (memory, "MemTotal:");
  self->memory_used = self->memory_total - find_kibibytes (memory, "MemAvailable:");
  self->disk_traffic = find_kibibytes (paging, "pgpgin ") + find_kibibytes (paging, "pgpgout ");
  if (statvfs (rt_home (), &disk) == 0)
    {
      self->disk_total = (guint64) disk.f_blocks * disk.f_frsize;
      self->disk_free = (guint64) disk.f_bavail * disk.f_frsize;
    }
}

GStrv
rt_system_list_inhibitors (GCancellable *cancellable)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SYSTEM, cancellable, NULL);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autoptr (GVariantIter) inhibitors = NULL;
  g_autoptr (GVariant) reply = NULL;
  const char *what, *who, *why, *mode;
  guint32 pid;

  if (bus != NULL)
    reply = g_dbus_connection_call_sync (
        bus, "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager",
        "ListInhibitors", NULL, G_VARIANT_TYPE ("(a(ssssuu))"), G_DBUS_CALL_FLAGS_NO_AUTO_START,
        TIMEOUT_MS, cancellable, NULL);
  if (reply == NULL)
    return g_strv_builder_end (found);
  g_variant_get (reply, "(a(ssssuu))", &inhibitors);
  while (g_variant_iter_next (inhibitors, "(&s&s&s&suu)", &what, &who, &why, &mode, NULL, &pid))
    if (strstr (what, "sleep") != NULL && g_str_has_prefix (mode, "block")
        && pid != (guint32) getpid ())
      {
        g_autofree char *name = rt_text_summarize (who, LABEL_CHARS);
        g_autofree char *reason = rt_text_summarize (why, LABEL_CHARS);

        g_strv_builder_add_many (found, name, reason, NULL);
      }
  return g_strv_builder_end (found);
}
