/* Tailscale Serve, through the owner's `tailscale` program. */
#pragma once

#include "process/command.h"

#define RT_TAILSCALE_TIMEOUT_MS 20000

/* The address of a free HTTPS port, which Serve could forward to `port` on loopback. Blocks. */
char *rt_tailscale_find_url (guint16 port, GError **error);

/* The command that does so for as long as it runs. What the owner serves stays as it is. */
RtCommand *rt_tailscale_new_serve (const char *url, guint16 port, GError **error);
