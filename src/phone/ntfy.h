/* One request to an ntfy server. */
#pragma once

#include "base/json.h"

#include <gio/gio.h>

/* Publishes `alert`, which is in ntfy's JSON form without "topic". One that has nothing but a
 * "sequence_id" is cleared from the phone instead. `url` is as in settings/topic.h. */
void rt_ntfy_send_async (const char *url, JsonObject *alert, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data);

/* The error is RT_ERROR_REFUSED where trying again would not help. */
gboolean rt_ntfy_send_finish (GAsyncResult *result, GError **error);

gboolean rt_ntfy_is_clearing (JsonObject *alert);
