/* A project's size budget, in a window of its own. */
#pragma once

#include "projects/project.h"

#include <adwaita.h>

/* Signal: changed (), after a grant or tightening. */
GtkWindow *rt_budget_view_show (GtkWidget *parent, RtProject *project);
