/* Hands the connections of a listening socket to a SoupServer, for one request each. libsoup's own
 * listener sets no limit on them, and in version 3.2 leaks each one. */
#pragma once

#include <libsoup/soup.h>

typedef struct _RtListener RtListener;

/* With a `certificate`, they speak TLS. Freeing it hangs up on them all. */
RtListener *rt_listener_new (SoupServer *server, GSocket *socket, GTlsCertificate *certificate);
void rt_listener_free (RtListener *self);

/* The socket that `message` came in on. From now on it never has to make room for another. */
GSocket *rt_listener_hold (SoupServerMessage *message);
