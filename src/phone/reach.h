/* How a phone reaches this PC: where ratchet listens, and the address to open. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_WAY_TAILSCALE, /* HTTP on loopback, behind Tailscale Serve. */
  RT_WAY_LAN,       /* HTTPS, with ratchet's own certificate. */
  RT_WAY_LOCAL,     /* HTTP on loopback, for a tunnel of the owner's. */
} RtWay;

typedef struct
{
  RtWay way;
  GInetSocketAddress *address;
  char *serve_url; /* Tailscale's address for it, once one is found. */

  /* These are set by rt_reach_listen(). */
  GSocket *socket;
  GTlsCertificate *certificate;
} RtReach;

/* Reads {"way", "listen"}. With neither, it is Tailscale. An address other than loopback is always
 * served with HTTPS. */
RtReach *rt_reach_new (JsonObject *json, GError **error);
JsonObject *rt_reach_to_json (const RtReach *self);

void rt_reach_free (RtReach *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtReach, rt_reach_free)

/* Opens the port. Port 0 becomes a free one. Blocks. */
gboolean rt_reach_listen (RtReach *self, GError **error);

/* With no slash at its end. */
char *rt_reach_dup_url (const RtReach *self);

/* The origin of the page for a request with that Host header, which came in on the address
 * `local`. NULL if that is not one of this PC's names, as when a website points its own here. */
char *rt_reach_dup_origin (const RtReach *self, const char *host, GInetAddress *local);
