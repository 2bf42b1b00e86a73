#include "ui/budget/row.h"

#include "allowance/overview.h"
#include "base/error.h"
#include "base/text.h"
#include "ui/budget/edits.h"
#include "ui/budget/view.h"
#include "ui/pages.h"

#include <glib/gi18n.h>

struct _RtBudgetRow
{
  AdwActionRow parent_instance;
  RtProject *project;
  GCancellable *cancellable;
  GtkWidget *warning;
  GtkWidget *set_up;
  GtkWidget *next;
};

G_DEFINE_FINAL_TYPE (RtBudgetRow, rt_budget_row, ADW_TYPE_ACTION_ROW)

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtBudgetOverview) overview = rt_budget_overview_finish (result, &error);
  gboolean has_none = g_error_matches (error, RT_ERROR, RT_ERROR_NOT_FOUND);
  g_autofree char *line = NULL;
  RtBudgetRow *self = data;

  if (rt_error_is_cancelled (error))
    return;
  line = overview != NULL ? rt_budget_report_dup_line (overview->report)
         : has_none       ? g_strdup (_ ("Limit how much agents can grow the code"))
                          : rt_text_reveal_line (error->message);
  g_object_set (self, "subtitle", line, "activatable", overview != NULL, NULL);
  gtk_widget_set_visible (self->set_up, has_none);
  gtk_widget_set_visible (self->next, overview != NULL);
  gtk_widget_set_visible (self->warning,
                          overview != NULL ? overview->report->violations->len > 0 : !has_none);
}

void
rt_budget_row_refresh (GtkWidget *row)
{
  RtBudgetRow *self = RT_BUDGET_ROW (row);

  if (!gtk_widget_get_mapped (row))
    return;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  rt_budget_overview_async (rt_project_get_path (self->project), self->cancellable, loaded_cb,
                            self);
}

static void
set_up_cb (RtBudgetRow *self)
{
  rt_budget_offer_set_up (GTK_WIDGET (self), rt_project_get_path (self->project),
                          rt_budget_row_refresh);
}

static void
activated_cb (RtBudgetRow *self)
{
  g_signal_connect_object (rt_budget_view_show (GTK_WIDGET (self), self->project), "changed",
                           G_CALLBACK (rt_budget_row_refresh), self, G_CONNECT_SWAPPED);
}

static void
rt_budget_row_dispose (GObject *object)
{
  RtBudgetRow *self = RT_BUDGET_ROW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->project);
  G_OBJECT_CLASS (rt_budget_row_parent_class)->dispose (object);
}

static void
rt_budget_row_class_init (RtBudgetRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_budget_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/budget/row.ui");
  gtk_widget_class_bind_template_child (widget_class, RtBudgetRow, warning);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetRow, set_up);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetRow, next);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, set_up_cb);
}

static void
rt_budget_row_init (RtBudgetRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_budget_row_new (RtProject *project)
{
  RtBudgetRow *self = g_object_new (RT_TYPE_BUDGET_ROW, NULL);

  self->project = g_object_ref (project);
  return GTK_WIDGET (self);
}
