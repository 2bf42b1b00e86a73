/* The checks of `ratchet doctor`, as rows. */
#pragma once

#include "engine/doctor.h"

#include <gtk/gtk.h>

void rt_checks_fill (GtkListBox *list, JsonArray *checks);
