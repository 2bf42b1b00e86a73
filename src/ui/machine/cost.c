#include "ui/machine/cost.h"

#include "agents/agent.h"
#include "base/paths.h"
#include "ui/machine/graph.h"
#include "ui/machine/row.h"
#include "ui/pages.h"

#include <glib/gi18n.h>

#define CENT 0.01

struct _RtCost
{
  GtkBox parent_instance;
  GtkLabel *today;
  GtkLabel *week;
  GtkLabel *month;
  GtkLabel *first_day;
  RtGraph *graph;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtCost, rt_cost, GTK_TYPE_BOX)

static char *
format_day (int index, const char *format)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) day = g_date_time_add_days (now, index + 1 - RT_SPENDING_DAYS);

  return g_date_time_format (day, format);
}

static void
show_sum (GtkLabel *label, const RtSpending *spending, int days)
{
  g_autofree char *text = NULL;
  double sum = 0;

  for (int i = RT_SPENDING_DAYS - days; i < RT_SPENDING_DAYS; i++)
    sum += spending->days[i];
  text = rt_cost_format (sum);
  gtk_label_set_text (label, text);
}

static void
put_days (GtkListBox *list, const RtSpending *spending)
{
  for (int i = RT_SPENDING_DAYS; i-- > 0;)
    {
      g_autofree char *day = format_day (i, _ ("%A, %-d %B"));
      g_autofree char *cost = rt_cost_format (spending->days[i]);

      if (spending->days[i] > 0)
        rt_figure_row_nest (rt_rows_put (list, day, day, NULL, cost), 1);
    }
}

void
rt_cost_show (RtCost *self, const RtSpending *spending)
{
  g_autofree char *first_day = format_day (0, _ ("%-d %B"));

  show_sum (self->today, spending, 1);
  show_sum (self->week, spending, 7);
  show_sum (self->month, spending, RT_SPENDING_DAYS);
  gtk_label_set_text (self->first_day, first_day);
  rt_graph_set (self->graph, spending->days, RT_SPENDING_DAYS, CENT);
  for (guint i = 0; i < spending->projects->len; i++)
    {
      const RtProjectCost *project = spending->projects->pdata[i];
      g_autofree char *path = rt_path_abbreviate (project->path);
      g_autofree char *cost = rt_cost_format (project->cost);

      rt_figure_row_set_level (rt_rows_put (self->list, project->path, project->name, path, cost),
                               project->cost / spending->total, FALSE);
    }
  if (rt_figure_row_fold (rt_rows_put (self->list, "days", _ ("By Day"), NULL, NULL)))
    put_days (self->list, spending);
  rt_rows_finish (self->list);
  gtk_widget_set_visible (GTK_WIDGET (self->list), spending->total > 0);
}

static void
rt_cost_class_init (RtCostClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RT_TYPE_GRAPH);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/machine/cost.ui");
  gtk_widget_class_bind_template_child (widget_class, RtCost, today);
  gtk_widget_class_bind_template_child (widget_class, RtCost, week);
  gtk_widget_class_bind_template_child (widget_class, RtCost, month);
  gtk_widget_class_bind_template_child (widget_class, RtCost, first_day);
  gtk_widget_class_bind_template_child (widget_class, RtCost, graph);
  gtk_widget_class_bind_template_child (widget_class, RtCost, list);
}

static void
rt_cost_init (RtCost *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
