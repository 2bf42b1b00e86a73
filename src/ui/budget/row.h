/* A project's size budget in one line, and the way to the rest. */
#pragma once

#include "projects/project.h"

#include <adwaita.h>

#define RT_TYPE_BUDGET_ROW (rt_budget_row_get_type ())
G_DECLARE_FINAL_TYPE (RtBudgetRow, rt_budget_row, RT, BUDGET_ROW, AdwActionRow)

/* It measures nothing until it is refreshed. */
GtkWidget *rt_budget_row_new (RtProject *project);
void rt_budget_row_refresh (GtkWidget *row);
