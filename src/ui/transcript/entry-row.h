#pragma once

#include "transcript/excerpt.h"

#include <adwaita.h>

#define RT_TYPE_ENTRY_ROW (rt_entry_row_get_type ())
G_DECLARE_FINAL_TYPE (RtEntryRow, rt_entry_row, RT, ENTRY_ROW, GtkBox)

/* `previous` is the entry above it, or NULL.
 *
 * Signal: unfolding (), when the owner opens it to read it. */
GtkWidget *rt_entry_row_new (RtAgent *agent, RtEntry *entry, RtEntry *previous);
