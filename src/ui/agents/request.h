#pragma once

#include "claude/prompt.h"

#include <gtk/gtk.h>

/* All that a permission prompt would let happen: its command or edit, and each other input. */
GtkWidget *rt_request_view_new (RtPrompt *prompt);
