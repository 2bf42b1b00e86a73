/* Asks an address on this PC whether it answers. */
#pragma once

#include <gio/gio.h>

/* Any answer but a server error counts. It uses no proxy, follows no redirect, and gives up after
 * two seconds. */
void rt_probe_async (GUri *uri, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer user_data);

/* An error only if it was cancelled. */
gboolean rt_probe_finish (GAsyncResult *result, GError **error);
