/* One group of a budget: its size against its ceiling, and its size over time. */
#pragma once

#include "budget/budget.h"

#include <gtk/gtk.h>

#define RT_TYPE_BUDGET_CARD (rt_budget_card_get_type ())
G_DECLARE_FINAL_TYPE (RtBudgetCard, rt_budget_card, RT, BUDGET_CARD, GtkBox)

/* `grant` becomes its button. */
GtkWidget *rt_budget_card_new (const RtBudgetGroup *group, GtkWidget *grant);

/* `history` is from rt_budget_history(), or NULL. */
void rt_budget_card_show_history (RtBudgetCard *self, JsonArray *history);
