/* OAuth 2.1 as MCP uses it. All of this blocks, and is for worker threads.
 *
 * A grant is all that one sign-in needs later, and is kept as one secret:
 *   {"url", "issuer", "resource", "tokenEndpoint", "revocationEndpoint", "authMethod",
 *    "client": {"id", "secret", "port", "isOwn"}, "accessToken", "refreshToken", "renewAt",
 *    "endsAt"} */
#pragma once

#include "base/json.h"
#include "plugins/oauth/redirect-address.h"

#include <libsoup/soup.h>

#define RT_OAUTH_WAIT_SECONDS 600

/* request.c: the JSON that `message` is answered with. A refusal is RT_ERROR_REFUSED, in the
 * server's words less `secrets`, which may be NULL. */
JsonObject *rt_oauth_send (SoupMessage *message, const char *const *secrets,
                           GCancellable *cancellable, GError **error);
void rt_oauth_set_body (SoupMessage *message, const char *type, const char *text);

/* discovery.c: the metadata of the authorization server for the MCP server at `url`, checked, and
 * with that server's "resource" and "scope". */
JsonObject *rt_oauth_discover (const char *url, GCancellable *cancellable, GError **error);

/* Whether a token for `resource` is one for the server at `url`. */
gboolean rt_oauth_resource_covers (const char *resource, const char *url);

/* redirect.c: where the browser comes back to, on this PC alone. */
typedef struct _RtRedirect RtRedirect;

/* With `port` 0, it takes a free one. */
RtRedirect *rt_redirect_new (guint port, GError **error);
void rt_redirect_free (RtRedirect *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtRedirect, rt_redirect_free)

const char *rt_redirect_get_address (RtRedirect *self);
const char *rt_redirect_get_state (RtRedirect *self);

/* The code that the browser brings from `server`. Requests without the state are turned away. */
char *rt_redirect_wait (RtRedirect *self, JsonObject *server, GCancellable *cancellable,
                        GError **error);

/* grant.c */

typedef struct
{
  const char *url;
  JsonObject *client;    /* The owner's registration, or NULL. */
  JsonObject *previous;  /* The last grant, whose registration may serve again; or NULL. */
  gboolean needs_client; /* Registering one is not to be tried. */
  void (*open) (const char *address, gpointer user_data);
  gpointer user_data;
} RtGrantRequest;

/* It fails with RT_ERROR_SETUP if the owner has to bring a registration. */
JsonObject *rt_grant_obtain (const RtGrantRequest *request, GCancellable *cancellable,
                             GError **error);

/* Gives `grant` new tokens. RT_ERROR_REFUSED means that the sign-in has ended. */
gboolean rt_grant_renew (JsonObject *grant, GCancellable *cancellable, GError **error);

/* Asks the server to end it, if the server offers that. */
gboolean rt_grant_revoke (JsonObject *grant, GCancellable *cancellable, GError **error);
