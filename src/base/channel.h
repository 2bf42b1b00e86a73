/* Lines over a socket, in both directions, without blocking. */
#pragma once

#include <gio/gio.h>

/* The longest line taken in. A peer that sends more, or leaves more unread, is cut off. */
#define RT_CHANNEL_LIMIT ((gsize) 128 << 20)

#define RT_TYPE_CHANNEL (rt_channel_get_type ())
G_DECLARE_FINAL_TYPE (RtChannel, rt_channel, RT, CHANNEL, GObject)

/* Signals: line (const char *line), without its newline; closed (), when the peer has gone. */
RtChannel *rt_channel_new (GSocket *socket);

/* Hands the kernel what it will take right away, and queues the rest. */
void rt_channel_send (RtChannel *self, const char *line);

/* Hangs up, with no signal. Dropping the last reference does the same. */
void rt_channel_close (RtChannel *self);
