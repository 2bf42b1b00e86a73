#include "ui/budget/group-card.h"

#include "allowance/overview.h"
#include "budget/format.h"
#include "ui/machine/graph.h"
#include "ui/pages.h"

#include <glib/gi18n.h>

struct _RtBudgetCard
{
  GtkBox parent_instance;
  char *group;
  gint64 lines;
  GtkBox *top;
  GtkLabel *name;
  GtkLabel *figures;
  GtkProgressBar *bar;
  GtkLabel *trend;
  RtGraph *graph;
};

G_DEFINE_FINAL_TYPE (RtBudgetCard, rt_budget_card, GTK_TYPE_BOX)

static gint64
lines_at (RtBudgetCard *self, JsonArray *history, guint index)
{
  JsonObject *groups = rt_json_object (rt_json_object_at (history, index), "groups");

  return rt_json_int (rt_json_object (groups, self->group), "lines");
}

void
rt_budget_card_show_history (RtBudgetCard *self, JsonArray *history)
{
  guint count = rt_json_length (history);
  g_autofree double *values = g_new (double, count + 1);
  g_autoptr (GDateTime) first =
      g_date_time_new_from_unix_local (rt_json_int (rt_json_object_at (history, 0), "time"));
  g_autofree char *day = first != NULL ? g_date_time_format (first, _ ("%-d %b %Y")) : NULL;
  g_autofree char *trend = NULL;

  if (count < 2 || day == NULL)
    return;
  for (guint i = 0; i < count; i++)
    values[i] = (double) lines_at (self, history, i);
  values[count] = (double) self->lines;
  rt_graph_set (self->graph, values, count + 1, 1);
  trend = g_strdup_printf (_ ("Size over its commits: from %s on %s to %s now"),
                           RT_COMMAS (lines_at (self, history, 0)), day, RT_COMMAS (self->lines));
  g_object_set (self->trend, "label", trend, "visible", TRUE, NULL);
  gtk_widget_show (GTK_WIDGET (self->graph));
}

static void
rt_budget_card_finalize (GObject *object)
{
  g_free (RT_BUDGET_CARD (object)->group);
  G_OBJECT_CLASS (rt_budget_card_parent_class)->finalize (object);
}

static void
rt_budget_card_class_init (RtBudgetCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_budget_card_finalize;
  g_type_ensure (RT_TYPE_GRAPH);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/budget/group-card.ui");
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, top);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, name);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, figures);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, bar);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, trend);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetCard, graph);
}

static void
rt_budget_card_init (RtBudgetCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_budget_card_new (const RtBudgetGroup *group, GtkWidget *grant)
{
  RtBudgetCard *self = g_object_new (RT_TYPE_BUDGET_CARD, NULL);
  g_autofree char *name = rt_budget_target_describe (group->name);
  g_autofree char *figures = rt_budget_dup_figures (group->lines, group->ceiling);

  self->group = g_strdup (group->name);
  self->lines = group->lines;
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->figures, figures);
  gtk_progress_bar_set_fraction (self->bar,
                                 (double) group->lines / (double) MAX (group->ceiling, 1));
  gtk_box_append (self->top, grant);
  if (group->lines > group->ceiling)
    gtk_widget_add_css_class (GTK_WIDGET (self), "over-budget");
  return GTK_WIDGET (self);
}
