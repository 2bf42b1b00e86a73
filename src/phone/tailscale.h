/* Tailscale Serve, through the owner's `tailscale` program. These block. */
#pragma once

#include <gio/gio.h>

/* Has Serve forward a free HTTPS port to `port` on loopback, and gives the address to open. What
 * the owner already serves stays as it is. */
char *rt_tailscale_serve (guint16 port, GError **error);

/* Undoes that, unless `url` has since been given to something else. */
gboolean rt_tailscale_withdraw (const char *url, guint16 port, GError **error);
