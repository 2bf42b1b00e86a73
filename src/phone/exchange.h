/* Carries the replies of one call as the response to one HTTP request: a line of JSON for each, as
 * in api/peer.h but without "id". A response that lasts also gets an empty line now and then, by
 * which the page knows that it is still connected. */
#pragma once

#include "api/call.h"

#include <libsoup/soup.h>

#define RT_TYPE_EXCHANGE (rt_exchange_get_type ())
G_DECLARE_FINAL_TYPE (RtExchange, rt_exchange, RT, EXCHANGE, GObject)

/* Signal: over (), once the call has ended or the client has left. Dropping it cancels the call. */
RtExchange *rt_exchange_new (SoupServerMessage *message, RtCall *call);
RtCall *rt_exchange_get_call (RtExchange *self);

/* Ends it early, with an error as below. */
void rt_exchange_cut (RtExchange *self, guint status, const char *text);

/* Answers with {"error": {"code", "message"}}. For status 401 the code is "unpaired". */
void rt_exchange_refuse (SoupServerMessage *message, guint status, const char *text);
