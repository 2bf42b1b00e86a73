/* The tray icon, a StatusNotifierItem. It does nothing while no panel offers a tray. */
#pragma once

#include "engine/engine.h"

#define RT_TYPE_TRAY (rt_tray_get_type ())
G_DECLARE_FINAL_TYPE (RtTray, rt_tray, RT, TRAY, GObject)

/* `actions` are those of actions.h, and must outlive it. */
RtTray *rt_tray_new (GDBusConnection *bus, RtEngine *engine, GActionGroup *actions);

gboolean rt_tray_is_shown (RtTray *self);
