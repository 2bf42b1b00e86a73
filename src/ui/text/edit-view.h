/* What a call of Edit, MultiEdit, Write or NotebookEdit would change, as a diff. It leaves nothing
 * out without a button for the rest, and spells out invisible characters. */
#pragma once

#include "base/json.h"

#include <gtk/gtk.h>

/* It does not name the file: see rt_tool_get_subject(). */
GtkWidget *rt_edit_view_new (const char *tool, JsonObject *input);

/* The same, with fewer rows before the button. */
GtkWidget *rt_edit_view_new_brief (const char *tool, JsonObject *input);
