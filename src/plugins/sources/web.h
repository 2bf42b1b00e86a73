/* HTTP requests for packs, catalogs and sign-ins. All of this blocks. */
#pragma once

#include "base/json.h"

#include <libsoup/soup.h>

/* Whether `link` is an http(s) address of this PC. */
gboolean rt_web_is_loopback (const char *link);

/* An address must be https, with no login in it. With `local`, it may also be one of this PC, and
 * then plain http. Pass FALSE for an address that someone on the network has named. */
gboolean rt_web_check_link (const char *link, gboolean local, GError **error);

/* For requests to `link`, with the owner's proxy and SSL_CERT_FILE. */
SoupSession *rt_web_new_session (const char *link, guint timeout_seconds, GError **error);

/* The answer's body, whatever its status. Only a GET follows redirects, and only to addresses that
 * rt_web_check_link() takes. */
GInputStream *rt_web_send (SoupMessage *message, GCancellable *cancellable, GError **error);

/* For a body that may never end: closing it in the usual way waits for more. */
void rt_web_hang_up (GInputStream *body);

/* A GET that must succeed. */
GInputStream *rt_web_open (const char *link, GCancellable *cancellable, GError **error);

/* Past `limit` bytes, these fail with G_IO_ERROR_MESSAGE_TOO_LARGE. `to` and `sum` may be NULL. */
gboolean rt_web_copy (GInputStream *from, GOutputStream *to, gsize limit, GChecksum *sum,
                      GCancellable *cancellable, GError **error);
GBytes *rt_web_read (GInputStream *from, gsize limit, GCancellable *cancellable, GError **error);
JsonObject *rt_web_read_object (GInputStream *from, gsize limit, GCancellable *cancellable,
                                GError **error);
