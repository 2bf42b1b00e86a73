/* Phone alerts: the engine's notices, sent to the ntfy topic in the setting alerts.ntfy. */
#pragma once

#include "engine/engine.h"

#define RT_NTFY_KEY "alerts.ntfy"

#define RT_TYPE_PHONE_ALERTS (rt_phone_alerts_get_type ())
G_DECLARE_FINAL_TYPE (RtPhoneAlerts, rt_phone_alerts, RT, PHONE_ALERTS, GObject)

/* Gives the address of the phone page, or NULL. */
typedef char *(*RtPageUrlFunc) (gpointer user_data);

/* Signal: changed (), for the status line. */
RtPhoneAlerts *rt_phone_alerts_new (RtEngine *engine, RtPageUrlFunc dup_url, gpointer user_data);
void rt_phone_alerts_stop (RtPhoneAlerts *self);

/* How the last delivery went. */
char *rt_phone_alerts_dup_status_line (RtPhoneAlerts *self);

/* Sends one now, whatever the quiet hours. */
void rt_phone_alerts_test_async (RtPhoneAlerts *self, GAsyncReadyCallback callback,
                                 gpointer user_data);
gboolean rt_phone_alerts_test_finish (GAsyncResult *result, GError **error);
