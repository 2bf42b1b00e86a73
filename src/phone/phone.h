/* The phone page and phone alerts of one engine. While both are off it reads no file and opens no
 * port. */
#pragma once

#include "phone/alerts.h"
#include "phone/pairing.h"

#define RT_TYPE_PHONE (rt_phone_get_type ())
G_DECLARE_FINAL_TYPE (RtPhone, rt_phone, RT, PHONE, GObject)

/* For the program that hosts the engine, which then owns the phone. It adds the phone's operations,
 * opens the port if the page is on, and closes it when the engine stops.
 *
 * Signal: changed (), after which rt_phone_to_json() may give something new. */
void rt_phone_attach (RtEngine *engine);
RtPhone *rt_phone_for (RtEngine *engine);

RtDevices *rt_phone_get_devices (RtPhone *self);
RtPairing *rt_phone_get_pairing (RtPhone *self);
RtPhoneAlerts *rt_phone_get_alerts (RtPhone *self);

gboolean rt_phone_is_on (RtPhone *self);

/* {"on", "busy", "way", "listen", "url", "fingerprint", "problem", "status"} */
JsonObject *rt_phone_to_json (RtPhone *self);

/* Turns the page on as `wanted` says, which is {"way", "listen"} as in reach.h; or with NULL off.
 * If it cannot be turned on that way, it ends up off. */
void rt_phone_switch_async (RtPhone *self, JsonObject *wanted, GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean rt_phone_switch_finish (GAsyncResult *result, GError **error);

gboolean rt_phone_start_pairing (RtPhone *self, GError **error);
