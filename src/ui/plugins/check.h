/* Looking for updates, from a button. */
#pragma once

#include "plugins/plugins.h"

#include <gtk/gtk.h>

/* Checks `plugin`, or all with NULL, and tells the owner how it went. Meanwhile `button` shows that
 * it is busy, and does not start a second check. */
void rt_check_from_button (GtkButton *button, RtPlugins *plugins, RtPlugin *plugin);
