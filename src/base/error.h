#pragma once

#include <gio/gio.h>

#define RT_ERROR (rt_error_quark ())

/* The command line exits 2 for USAGE and SETUP, and 1 for the rest. */
typedef enum
{
  RT_ERROR_FAILED,
  RT_ERROR_USAGE, /* The request makes no sense as it was put. */
  RT_ERROR_SETUP, /* Something is missing on this PC. */
  RT_ERROR_NOT_FOUND,
  RT_ERROR_REFUSED,   /* Understood, but not allowed or not safe now. */
  RT_ERROR_UNTRUSTED, /* The owner has yet to trust the repo's Claude settings. */
  RT_ERROR_INVALID,   /* A file or message breaks its format. */
  RT_ERROR_BUSY,      /* Another engine owns the home. */
} RtError;

GQuark rt_error_quark (void);

/* Sets `error` and returns FALSE. */
gboolean rt_fail (GError **error, RtError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Sets `error` to the message, a colon and the text of errno, and returns FALSE. */
gboolean rt_fail_errno (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Ends `task` with `error`, which it takes, or with TRUE if that is NULL. */
void rt_task_return (GTask *task, GError *error);

/* Ends `task` with `result`, or with `error` if that is NULL. It takes the one that is set. */
void rt_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy, GError *error);

gboolean rt_error_is_cancelled (const GError *error);

/* An error's code as it crosses a socket, such as "not-found", and the way back. */
const char *rt_error_get_name (const GError *error);
RtError rt_error_from_name (const char *name);

int rt_error_get_exit_code (const GError *error);
