/* Shows the engine's notices as desktop notifications, and carries out their buttons.
 *
 * It calls the server directly. GNotification would leave a command's < and > to be read as
 * markup, and loses a withdrawal that overtakes the server's reply. */
#pragma once

#include "engine/engine.h"

#define RT_TYPE_NOTIFIER (rt_notifier_get_type ())
G_DECLARE_FINAL_TYPE (RtNotifier, rt_notifier, RT, NOTIFIER, GObject)

/* `actions` are those of actions.h, and must outlive it. Finalizing closes what it has shown. */
RtNotifier *rt_notifier_new (GDBusConnection *bus, RtEngine *engine, GActionGroup *actions);
