/* ratchet on the desktop, window or not: the tray, notifications, the ways back to the window,
 * and what closing it does. */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_PRESENCE (rt_presence_get_type ())
G_DECLARE_FINAL_TYPE (RtPresence, rt_presence, RT, PRESENCE, GObject)

/* `application` must be registered, and have the action "quit". It runs on with no window. */
RtPresence *rt_presence_new (GtkApplication *application, RtEngine *engine);

/* Shows the window, which is built on first use. */
GtkWindow *rt_presence_present (RtPresence *self);
