#include "ui/widgets/steady.h"

/* Longer than a double click, and than it takes to notice a change. */
#define SETTLE_MS 600

struct _RtSteady
{
  AdwBin parent_instance;
  graphene_rect_t bounds;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (RtSteady, rt_steady, ADW_TYPE_BIN)

static void
settled_cb (gpointer data)
{
  RT_STEADY (data)->settle_source = 0;
  gtk_widget_set_can_target (data, TRUE);
  gtk_widget_remove_css_class (data, "settling");
}

void
rt_steady_disturb (RtSteady *self)
{
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "settling");
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLE_MS, settled_cb, self);
}

/* Scrolling is the owner's own doing, so its place is that of the viewport around it. */
static void
painted_cb (GtkWidget *widget)
{
  RtSteady *self = RT_STEADY (widget);
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (viewport != NULL ? viewport : widget,
                                  GTK_WIDGET (gtk_widget_get_root (widget)), &bounds))
    return;
  bounds.size.height = gtk_widget_get_height (widget);
  if (!graphene_rect_equal (&bounds, &self->bounds))
    rt_steady_disturb (self);
  self->bounds = bounds;
}

static void
rt_steady_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rt_steady_parent_class)->map (widget);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                            G_CALLBACK (painted_cb), widget);
  rt_steady_disturb (RT_STEADY (widget));
}

static void
rt_steady_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), painted_cb, widget);
  GTK_WIDGET_CLASS (rt_steady_parent_class)->unmap (widget);
}

static void
rt_steady_dispose (GObject *object)
{
  g_clear_handle_id (&RT_STEADY (object)->settle_source, g_source_remove);
  G_OBJECT_CLASS (rt_steady_parent_class)->dispose (object);
}

static void
rt_steady_class_init (RtSteadyClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rt_steady_dispose;
  GTK_WIDGET_CLASS (klass)->map = rt_steady_map;
  GTK_WIDGET_CLASS (klass)->unmap = rt_steady_unmap;
}

static void
rt_steady_init (RtSteady *self)
{
}
