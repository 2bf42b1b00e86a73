/* Has Tailscale Serve forward an address to our port for only as long as this object, and this
 * process, live. A lasting rule would hand the phone's token to whoever took the port next. */
#pragma once

#include <gio/gio.h>

#define RT_TYPE_FORWARDER (rt_forwarder_get_type ())
G_DECLARE_FINAL_TYPE (RtForwarder, rt_forwarder, RT, FORWARDER, GObject)

/* `url` is from rt_tailscale_find_url(). If Serve does not start, or stops, it is tried again with
 * a growing pause.
 *
 * Signal: changed (), when it has begun to forward or has failed. */
RtForwarder *rt_forwarder_new (const char *url, guint16 port);

/* Why it last failed. NULL while it forwards, and during the first try. */
const char *rt_forwarder_get_problem (RtForwarder *self);
