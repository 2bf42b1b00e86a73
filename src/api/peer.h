/* Serves the table of operations on one connection, as JSON lines.
 *
 *   {"id": 1, "op": "agents.show", "args": {"id": "3f"}}
 *   {"id": 1, "item": …}      any number, from an operation that streams
 *   {"id": 1, "result": …}    or {"id": 1, "error": {"code", "message"}}
 */
#pragma once

#include "api/call.h"
#include "base/channel.h"

#define RT_TYPE_PEER (rt_peer_get_type ())
G_DECLARE_FINAL_TYPE (RtPeer, rt_peer, RT, PEER, GObject)

/* The transport reads the channel, decides who is calling, and hands over each request. */
RtPeer *rt_peer_new (RtEngine *engine, RtChannel *channel);
void rt_peer_serve (RtPeer *self, const RtCaller *caller, const RtRequest *request);

/* Dropping the peer cancels its open calls. */
