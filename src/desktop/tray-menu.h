/* A flat menu on the bus, in the form that panels read: com.canonical.dbusmenu. */
#pragma once

#include <gio/gio.h>

#define RT_TRAY_MENU_PATH "/StatusNotifierItem/Menu"

typedef struct _RtTrayMenu RtTrayMenu;

/* `actions` must outlive it. */
RtTrayMenu *rt_tray_menu_new (GDBusConnection *bus, GActionGroup *actions);
void rt_tray_menu_free (RtTrayMenu *self);

/* To change the menu, add all of its items anew and then commit. A NULL `label` is a separator.
 * Without an `action` an item is only text. `target` is the action's string, if it takes one. */
void rt_tray_menu_add (RtTrayMenu *self, const char *label, const char *action, const char *target);
void rt_tray_menu_commit (RtTrayMenu *self);
