/* The row for one setting. A switch saves when it is flipped, and a field when it is left. */
#pragma once

#include "plugins/plugin.h"

#include <gtk/gtk.h>

/* `setting` is one of the plugin's present manifest. `fault` gets the reason for a refusal. */
GtkWidget *rt_setting_row_new (RtPlugin *plugin, const RtPluginSetting *setting, GtkLabel *fault);
