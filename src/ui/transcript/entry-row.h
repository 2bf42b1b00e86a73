#pragma once

#include "transcript/excerpt.h"

#include <adwaita.h>

#define RT_TYPE_ENTRY_ROW (rt_entry_row_get_type ())
G_DECLARE_FINAL_TYPE (RtEntryRow, rt_entry_row, RT, ENTRY_ROW, GtkBox)

/* `entry` is one of `entries`, and `previous` the one above it, or NULL.
 *
 * Signal: unfolding (), when the owner opens it to read it. */
GtkWidget *rt_entry_row_new (RtAgent *agent, GListModel *entries, RtEntry *entry,
                             RtEntry *previous);
