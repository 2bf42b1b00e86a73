/* Pairing, one device at a time: the PC makes an offer, a device claims it with its code, and the
 * owner confirms that request on the PC. */
#pragma once

#include "phone/devices.h"

#define RT_PAIRING_SECONDS 300
#define RT_PAIRING_TRIES 5

#define RT_TYPE_PAIRING (rt_pairing_get_type ())
G_DECLARE_FINAL_TYPE (RtPairing, rt_pairing, RT, PAIRING, GObject)

/* Signal: changed (). */
RtPairing *rt_pairing_new (RtDevices *devices);

/* Ends any pairing in progress, and starts another for the page at `url`. */
void rt_pairing_start (RtPairing *self, const char *url);
void rt_pairing_end (RtPairing *self);

/* {"url", "link", "code", "expiresAt", "qr"}, or NULL. "link" holds a long code, "code" is to be
 * typed, and "qr" is the link as rows of "#" and " ", with its margin. */
JsonObject *rt_pairing_get_offer (RtPairing *self);

/* {"name", "check"}, or NULL. The device shows the same "check" number. */
JsonObject *rt_pairing_get_request (RtPairing *self);

/* Uses up the offer, if `code` is either of its codes. `task` then returns the device's token once
 * the owner has confirmed, or an error. */
gboolean rt_pairing_claim (RtPairing *self, const char *code, const char *name, GTask *task,
                           GError **error);

/* Accepts the request, if it is the one with that `check` number. */
gboolean rt_pairing_confirm (RtPairing *self, const char *check, GError **error);
