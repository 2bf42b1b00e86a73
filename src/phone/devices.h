/* The paired devices. Only a hash of each one's token is kept. */
#pragma once

#include "base/json.h"

#define RT_MAX_DEVICES 20

#define RT_TYPE_DEVICES (rt_devices_get_type ())
G_DECLARE_FINAL_TYPE (RtDevices, rt_devices, RT, DEVICES, GObject)

/* The file is read on first use. Signals: changed (); revoked (const char *id). */
RtDevices *rt_devices_new (const char *path);

/* [{"id", "name", "pairedAt", "seenAt", "status"}], oldest first. */
JsonArray *rt_devices_list (RtDevices *self, GError **error);

/* Fails if no further device can be added. */
gboolean rt_devices_check_room (RtDevices *self, GError **error);

/* Gives the new device's token. */
char *rt_devices_add (RtDevices *self, const char *name, GError **error);

/* The id of the device that has `token`, which counts as seen; or NULL. */
const char *rt_devices_recognize (RtDevices *self, const char *token);

/* `id` may be a unique prefix. */
gboolean rt_devices_revoke (RtDevices *self, const char *id, GError **error);
