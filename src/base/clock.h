/* Times on the clock are stored and sent as milliseconds since 1970. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

static inline gint64
rt_clock_now (void)
{
  return g_get_real_time () / 1000;
}

static inline gint64
rt_clock_get_modified (const struct stat *info)
{
  return info->st_mtim.tv_sec * 1000 + info->st_mtim.tv_nsec / 1000000;
}
