/* A blocking connection to the engine's socket. It needs nothing of the engine's code. */
#pragma once

#include "base/json.h"

typedef struct _RtClient RtClient;

/* `item` is one of a stream. */
typedef void (*RtClientItemFunc) (JsonNode *item, gpointer user_data);

char *rt_client_dup_socket_path (void);

/* Whether this process is the owner's, and not one that ratchet started. */
gboolean rt_client_is_owner (void);

/* NULL if no engine runs. */
RtClient *rt_client_connect (void);
void rt_client_free (RtClient *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtClient, rt_client_free)

/* Calls give G_IO_ERROR_TIMED_OUT from this monotonic time on. 0 is never. */
void rt_client_set_deadline (RtClient *self, gint64 deadline);

/* Besides the operation's own errors: G_IO_ERROR_CLOSED if the owner ended the engine meanwhile,
 * and G_IO_ERROR_BROKEN_PIPE if it crashed or handed over. `args` and `item_func` may be NULL.
 * Without `item_func`, arrays that come as items are the first parts of an array result. */
JsonNode *rt_client_call (RtClient *self, const char *operation, JsonObject *args,
                          RtClientItemFunc item_func, gpointer user_data, GError **error);

void rt_client_wait_for_hangup (RtClient *self);
