/* A project's size budget, in a window of its own. */
#pragma once

#include "projects/project.h"

#include <adwaita.h>

#define RT_TYPE_BUDGET_VIEW (rt_budget_view_get_type ())
G_DECLARE_FINAL_TYPE (RtBudgetView, rt_budget_view, RT, BUDGET_VIEW, AdwWindow)

/* Signal: changed (), after a grant or tightening. */
GtkWindow *rt_budget_view_show (GtkWidget *parent, RtProject *project);
