/* Sends alerts to the ntfy topic in order, and tries again with a growing pause. */
#pragma once

#include "base/json.h"

#define RT_TYPE_OUTBOX (rt_outbox_get_type ())
G_DECLARE_FINAL_TYPE (RtOutbox, rt_outbox, RT, OUTBOX, GObject)

/* Signal: tried (JsonObject *), with {"sequence", "time", "error", "retrying"}, after each try at
 * publishing. Dropping it gives up on what is left. */
RtOutbox *rt_outbox_new (const char *url);

/* Takes `alert`, as in ntfy.h. It replaces one with the same "sequence_id" that still waits. */
void rt_outbox_add (RtOutbox *self, JsonObject *alert);

/* Takes `alert` and tries it once, ahead of the others. Finish it with rt_ntfy_send_finish(). */
void rt_outbox_send_now (RtOutbox *self, JsonObject *alert, GAsyncReadyCallback callback,
                         gpointer user_data);
