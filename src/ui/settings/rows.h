/* Rows that show a stored value and save the owner's changes to it. */
#pragma once

#include "ui/pages.h"

/* libadwaita 1.2 has no row with a switch. */
#define RT_TYPE_SWITCH_ROW (rt_switch_row_get_type ())
G_DECLARE_FINAL_TYPE (RtSwitchRow, rt_switch_row, RT, SWITCH_ROW, AdwActionRow)

/* Shows a state without the signal toggled (), which is for the owner's own changes. */
void rt_switch_row_show (RtSwitchRow *self, gboolean active);
gboolean rt_switch_row_get_active (RtSwitchRow *self);

/* Builds settings/NAME.ui, and gives its object "root", floating. An RtSwitchRow or AdwEntryRow
 * whose "name" is a setting's key is tied to that setting. */
GtkWidget *rt_settings_build (const char *name, RtEngine *engine);

/* Another object of that file. */
gpointer rt_settings_get_part (GtkWidget *root, const char *id);

/* Sets a setting, or says why not. */
gboolean rt_settings_save (GtkWidget *widget, RtSettings *settings, const char *key,
                           const char *value);

/* Calls `save` with the row and `data` on Enter, and when the focus leaves its text. */
void rt_entry_row_connect_save (AdwEntryRow *row, GCallback save, gpointer data);
