/* Set Up, Grant and Tighten, each with its dialog. `changed` is called with `parent` after the
 * budget in `folder` was written, if `parent` still exists. */
#pragma once

#include <gtk/gtk.h>

typedef void (*RtBudgetChangedFunc) (GtkWidget *parent);

void rt_budget_offer_set_up (GtkWidget *parent, const char *folder, RtBudgetChangedFunc changed);

/* `needed` is how far `target` is over its limit. */
void rt_budget_offer_grant (GtkWidget *parent, const char *folder, const char *target,
                            gint64 needed, RtBudgetChangedFunc changed);

void rt_budget_offer_tighten (GtkWidget *parent, const char *folder, RtBudgetChangedFunc changed);
