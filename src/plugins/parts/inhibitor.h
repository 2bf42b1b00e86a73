/* Keeps the PC from suspending for as long as it exists. The screen may still blank and lock. */
#pragma once

#include <gio/gio.h>

typedef struct _RtInhibitor RtInhibitor;

/* Fails if neither logind nor the desktop will hold the PC awake. */
void rt_inhibitor_new_async (const char *reason, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
RtInhibitor *rt_inhibitor_new_finish (GAsyncResult *result, GError **error);

void rt_inhibitor_free (RtInhibitor *self);
