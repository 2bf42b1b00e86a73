/* Signing in to a plugin's remote MCP servers. The plugin's "changed" announces a new state. */
#pragma once

#include "plugins/plugin.h"

typedef enum
{
  RT_SIGN_IN_NOT_OFFERED, /* It is not a remote server. */
  RT_SIGN_IN_NONE,
  RT_SIGN_IN_WAITING, /* For the browser. */
  RT_SIGN_IN_DONE,
  RT_SIGN_IN_ENDED, /* The server no longer takes it. */
} RtSignInState;

RtSignInState rt_plugin_get_sign_in_state (RtPlugin *self, const char *server);

/* Such as "Signed in", or NULL if there is nothing to say. */
const char *rt_plugin_describe_sign_in (RtPlugin *self, const char *server);

typedef struct
{
  const char *server;
  const char *client_id; /* Of the owner's own registration. These three are optional. */
  const char *client_secret;
  guint port; /* Of its redirect address. */
} RtConnectRequest;

/* Gets the address to show in a browser. It is called on the main thread with the `user_data` of
 * the callback, and never after that callback. */
typedef void (*RtConnectOpenFunc) (const char *address, gpointer user_data);

/* The plugin must be on. It fails with RT_ERROR_SETUP if the owner has to register a client: see
 * redirect-address.h. A later Connect cancels this one. */
void rt_plugin_connect_async (RtPlugin *self, const RtConnectRequest *request,
                              RtConnectOpenFunc open, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);

/* Deletes the tokens and the registration, and asks the server to revoke them. */
void rt_plugin_disconnect_async (RtPlugin *self, const char *server, GAsyncReadyCallback callback,
                                 gpointer user_data);

/* For both. */
gboolean rt_plugin_sign_in_finish (RtPlugin *self, GAsyncResult *result, GError **error);

/* Asks the server to revoke a grant that is no longer stored. Nothing waits for that, and a failure
 * is reported as a problem. */
void rt_plugin_revoke_later (RtPlugin *self, JsonObject *grant);
