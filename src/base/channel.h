/* Lines over a socket, in both directions, without blocking. */
#pragma once

#include "base/request.h"

#include <gio/gio.h>

/* The longest line taken in. A peer that sends more, or leaves more unread, is cut off. */
#define RT_CHANNEL_LIMIT ((gsize) 128 << 20)

#define RT_TYPE_CHANNEL (rt_channel_get_type ())
G_DECLARE_FINAL_TYPE (RtChannel, rt_channel, RT, CHANNEL, GObject)

/* Signals: line (const char *line), without its newline; closed (), when the peer has gone. */
RtChannel *rt_channel_new (GSocket *socket);

/* The same with the signal request (const RtRequest *) in place of line. A long one is parsed on a
 * worker thread, and all that comes after it waits. */
RtChannel *rt_channel_new_for_requests (GSocket *socket);

/* Hands the kernel what it will take right away, and queues the rest. */
void rt_channel_send (RtChannel *self, const char *line);

/* The same without a copy. The caller ends the line, in these bytes or in its next. */
void rt_channel_send_bytes (RtChannel *self, GBytes *bytes);

/* Hangs up, with no signal. Its owner calls this before dropping it, as a worker may hold it. */
void rt_channel_close (RtChannel *self);
