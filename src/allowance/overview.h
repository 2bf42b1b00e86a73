/* A project's budget as its owner sees and changes it, off the main thread. `folder` is the
 * project's main checkout. */
#pragma once

#include "budget/budget.h"

/* "Within budget: source 112 left, tests 50 left", or what is wrong. One revealed line. */
char *rt_budget_report_dup_line (const RtBudgetReport *self);

/* "188 of 300 lines · 112 left" */
char *rt_budget_dup_figures (gint64 lines, gint64 limit);

typedef struct
{
  RtBudgetReport *report; /* With the files near their cap. */
  GPtrArray *grants;      /* RtBudgetGrant, oldest first. */
} RtBudgetOverview;

void rt_budget_overview_free (RtBudgetOverview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtBudgetOverview, rt_budget_overview_free)

/* RT_ERROR_NOT_FOUND if it has no budget, which costs no process. */
void rt_budget_overview_async (const char *folder, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
RtBudgetOverview *rt_budget_overview_finish (GAsyncResult *result, GError **error);

/* Gives what rt_budget_history() does. */
void rt_budget_history_async (const char *folder, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
JsonNode *rt_budget_history_finish (GAsyncResult *result, GError **error);

typedef enum
{
  RT_BUDGET_SET_UP,
  RT_BUDGET_GRANT,
  RT_BUDGET_PREVIEW_TIGHTEN,
  RT_BUDGET_TIGHTEN,
} RtBudgetAction;

typedef struct
{
  RtBudgetAction action;
  gint64 lines; /* To grant; for setting up, the most that a file may have. */
  gint64 slack;
  const char *target;
  const char *reason;
} RtBudgetEdit;

/* Gives a few words on what was done; for the preview a line for each change, or "". */
void rt_budget_edit_async (const char *folder, const RtBudgetEdit *edit,
                           GAsyncReadyCallback callback, gpointer user_data);
char *rt_budget_edit_finish (GAsyncResult *result, GError **error);
