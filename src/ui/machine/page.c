/* The Machine page. It samples only while it is on screen. */
#include "machine/limits.h"
#include "ui/machine/checks.h"
#include "ui/machine/cost.h"
#include "ui/machine/row.h"
#include "ui/machine/tile.h"
#include "ui/machine/trees.h"
#include "ui/pages.h"
#include "ui/widgets/header.h"

#include <glib/gi18n.h>

/* A quiet disk should not look busy. */
#define LEAST_TRAFFIC_TOP 10e6

#define NEARLY_USED_UP 0.9

G_DECLARE_FINAL_TYPE (RtMachineView, rt_machine_view, RT, MACHINE_VIEW, GtkBox)

struct _RtMachineView
{
  GtkBox parent_instance;
  RtEngine *engine;
  RtMonitor *monitor;
  const RtReading *reading;
  GCancellable *checking;
  RtTile *cpu;
  RtTile *memory;
  RtTile *disk;
  GtkListBox *trees;
  GtkListBox *awake;
  GtkWidget *limits_group;
  GtkListBox *limits;
  RtCost *cost;
  GtkListBox *checks;
};

G_DEFINE_FINAL_TYPE (RtMachineView, rt_machine_view, GTK_TYPE_BOX)

static double
get_newest (GArray *history)
{
  return history->len > 0 ? g_array_index (history, double, history->len - 1) : 0;
}

static void
fill_tiles (RtMachineView *self, const RtReading *reading)
{
  guint cores = g_get_num_processors ();
  g_autofree char *load = rt_format_share (get_newest (reading->cpu));
  g_autofree char *of_cores =
      g_strdup_printf (ngettext ("of %u core", "of %u cores", cores), cores);
  g_autofree char *used = g_format_size (reading->system.memory_used);
  g_autofree char *total = g_format_size (reading->system.memory_total);
  /* Translators: under the memory in use; %s is all of it. */
  g_autofree char *of_total = g_strdup_printf (_ ("of %s"), total);
  g_autofree char *moved = g_format_size ((guint64) get_newest (reading->traffic));
  g_autofree char *rate = g_strdup_printf (_ ("%s/s"), moved);
  g_autofree char *room = g_format_size (reading->system.disk_free);
  g_autofree char *free_room = g_strdup_printf (_ ("%s free"), room);

  rt_tile_set (self->cpu, reading->cpu->len > 0 ? load : "–", of_cores, reading->cpu, 1);
  rt_tile_set (self->memory, used, of_total, reading->memory, 1);
  rt_tile_set (self->disk, reading->traffic->len > 0 ? rate : "–", free_room, reading->traffic,
               LEAST_TRAFFIC_TOP);
}

static void
fill_limits (RtMachineView *self)
{
  g_autoptr (GArray) limits = rt_limits_list (rt_engine_get_agents (self->engine));

  for (guint i = 0; i < limits->len; i++)
    {
      const RtLimit *limit = &g_array_index (limits, RtLimit, i);
      g_autofree char *reset = rt_limit_describe_reset (limit);
      g_autofree char *used = limit->used >= 0 ? rt_format_share (limit->used) : NULL;
      RtFigureRow *row = rt_rows_put (self->limits, limit->name, limit->name, reset, used);

      if (used != NULL)
        rt_figure_row_set_level (row, limit->used, limit->used >= NEARLY_USED_UP);
    }
  rt_rows_finish (self->limits);
  gtk_widget_set_visible (self->limits_group, limits->len > 0);
}

static void
sampled_cb (RtMachineView *self, const RtReading *reading)
{
  g_autoptr (RtSpending) spending = rt_spending_sum (rt_engine_get_agents (self->engine));

  self->reading = reading;
  fill_tiles (self, reading);
  rt_trees_fill (self->trees, reading->trees);
  for (GStrv holder = reading->awake; *holder != NULL; holder += 2)
    rt_rows_put (self->awake, holder[0], holder[0], holder[1], NULL);
  rt_rows_finish (self->awake);
  fill_limits (self);
  rt_cost_show (self->cost, spending);
}

static void
refill_cb (GtkWidget *widget, const char *action, GVariant *target)
{
  RtMachineView *self = RT_MACHINE_VIEW (widget);

  if (self->reading != NULL)
    sampled_cb (self, self->reading);
}

static void
checked_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (JsonArray) checks = rt_doctor_run_finish (result, NULL);

  if (checks == NULL)
    return;
  rt_checks_fill (RT_MACHINE_VIEW (data)->checks, checks);
  gtk_widget_set_sensitive (GTK_WIDGET (RT_MACHINE_VIEW (data)->checks), TRUE);
}

static void
cancel_checks (RtMachineView *self)
{
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
}

static void
run_checks (RtMachineView *self)
{
  cancel_checks (self);
  self->checking = g_cancellable_new ();
  gtk_widget_set_sensitive (GTK_WIDGET (self->checks), FALSE);
  rt_doctor_run_async (rt_engine_get_settings (self->engine), RT_DOCTOR_ALL, self->checking,
                       checked_cb, self);
}

static GdkToplevel *
get_toplevel (RtMachineView *self)
{
  return GDK_TOPLEVEL (gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))));
}

static void
stop_sampling (RtMachineView *self)
{
  rt_monitor_stop (self->monitor);
  self->reading = NULL;
}

/* The widgets of a minimized window stay mapped. */
static void
state_cb (RtMachineView *self)
{
  if (gdk_toplevel_get_state (get_toplevel (self)) & GDK_TOPLEVEL_STATE_MINIMIZED)
    stop_sampling (self);
  else
    rt_monitor_start (self->monitor);
}

static void
map_cb (RtMachineView *self)
{
  g_signal_connect_swapped (get_toplevel (self), "notify::state", G_CALLBACK (state_cb), self);
  state_cb (self);
  run_checks (self);
}

static void
unmap_cb (RtMachineView *self)
{
  g_signal_handlers_disconnect_by_func (get_toplevel (self), state_cb, self);
  stop_sampling (self);
  cancel_checks (self);
}

static void
rt_machine_view_finalize (GObject *object)
{
  g_object_unref (RT_MACHINE_VIEW (object)->monitor);
  G_OBJECT_CLASS (rt_machine_view_parent_class)->finalize (object);
}

static void
rt_machine_view_class_init (RtMachineViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_machine_view_finalize;
  g_type_ensure (RT_TYPE_COST);
  g_type_ensure (RT_TYPE_HEADER);
  g_type_ensure (RT_TYPE_TILE);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/machine/page.ui");
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, cpu);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, memory);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, disk);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, trees);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, awake);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, limits_group);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, limits);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, cost);
  gtk_widget_class_bind_template_child (widget_class, RtMachineView, checks);
  gtk_widget_class_bind_template_callback (widget_class, map_cb);
  gtk_widget_class_bind_template_callback (widget_class, unmap_cb);
  gtk_widget_class_bind_template_callback (widget_class, run_checks);
  gtk_widget_class_install_action (widget_class, "machine.refill", NULL, refill_cb);
  gtk_widget_class_install_action (widget_class, RT_END_ACTION, RT_END_TARGET, rt_trees_end_cb);
}

static void
rt_machine_view_init (RtMachineView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static GtkWidget *
create (RtEngine *engine)
{
  RtMachineView *self = g_object_new (rt_machine_view_get_type (), NULL);

  self->engine = engine;
  self->monitor = rt_monitor_new (rt_engine_get_agents (engine), rt_engine_get_plugins (engine));
  g_signal_connect_swapped (self->monitor, "sampled", G_CALLBACK (sampled_cb), self);
  return GTK_WIDGET (self);
}

const RtPage rt_machine_page = {
  .id = "machine",
  .title = N_ ("Machine"),
  .icon = "rt-machine-symbolic",
  .create = create,
};
