#include "base/error.h"

#include <errno.h>

G_DEFINE_QUARK (rt - error - quark, rt_error)

static const char *const names[] = {
  [RT_ERROR_FAILED] = "failed",   [RT_ERROR_USAGE] = "usage",
  [RT_ERROR_SETUP] = "setup",     [RT_ERROR_NOT_FOUND] = "not-found",
  [RT_ERROR_REFUSED] = "refused", [RT_ERROR_UNTRUSTED] = "untrusted",
  [RT_ERROR_INVALID] = "invalid", [RT_ERROR_BUSY] = "busy",
};

gboolean
rt_fail (GError **error, RtError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (RT_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}

gboolean
rt_fail_errno (GError **error, const char *format, ...)
{
  int cause = errno;
  g_autofree char *what = NULL;
  va_list args;

  va_start (args, format);
  what = g_strdup_vprintf (format, args);
  va_end (args);
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", what,
               g_strerror (cause));
  return FALSE;
}

void
rt_task_return (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
rt_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy, GError *error)
{
  if (result != NULL)
    g_task_return_pointer (task, result, destroy);
  else
    g_task_return_error (task, error);
}

gboolean
rt_error_is_cancelled (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

const char *
rt_error_get_name (const GError *error)
{
  return names[error->domain == RT_ERROR ? error->code : RT_ERROR_FAILED];
}

RtError
rt_error_from_name (const char *name)
{
  for (guint code = 0; code < G_N_ELEMENTS (names); code++)
    if (g_strcmp0 (names[code], name) == 0)
      return code;
  return RT_ERROR_FAILED;
}

int
rt_error_get_exit_code (const GError *error)
{
  return g_error_matches (error, RT_ERROR, RT_ERROR_USAGE)
                 || g_error_matches (error, RT_ERROR, RT_ERROR_SETUP)
             ? 2
             : 1;
}
