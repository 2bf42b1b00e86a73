/* What agents have cost, by day and by project. */
#pragma once

#include "machine/spending.h"

#include <adwaita.h>

#define RT_TYPE_COST (rt_cost_get_type ())
G_DECLARE_FINAL_TYPE (RtCost, rt_cost, RT, COST, GtkBox)

void rt_cost_show (RtCost *self, const RtSpending *spending);
