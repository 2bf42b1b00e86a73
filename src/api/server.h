/* The engine's socket, for the command line. Beyond peer.h:
 *
 *   - A request carries "token" if its sender was started by ratchet.
 *   - {"op": "yield", "args": {"rank"}} is the handover of claim.h.
 *   - {"problem": TEXT} tells the owner of each problem once.
 *   - {"bye": true} says that the owner ended the engine, so clients should not start another.
 */
#pragma once

#include "api/claim.h"
#include "engine/engine.h"

#define RT_TYPE_SERVER (rt_server_get_type ())
G_DECLARE_FINAL_TYPE (RtServer, rt_server, RT, SERVER, GObject)

/* Builds the engine on a home that rt_claim_home() has won, and serves it.
 *
 * Signals:
 *   yield ()    A program of a higher rank is taking over.
 *   vacated ()  The last client has left. */
RtServer *rt_server_new (RtRank rank, GError **error);

RtEngine *rt_server_get_engine (RtServer *self);
gboolean rt_server_has_clients (RtServer *self);

/* Shuts the engine down, gives up the home and hangs up. */
void rt_server_stop (RtServer *self);
