#include "ui/machine/graph.h"

#define LINE_WIDTH 2
#define BAR_RADIUS 3

/* Zero stays clear of a card's round corners. */
#define FLOOR 12

struct _RtGraph
{
  GtkWidget parent_instance;
  double *values; /* From 0 to 1. */
  guint count;
  gboolean bars;
};

G_DEFINE_FINAL_TYPE (RtGraph, rt_graph, GTK_TYPE_WIDGET)

void
rt_graph_set (RtGraph *self, const double *values, guint count, double least_top)
{
  double top = least_top;

  for (guint i = 0; i < count; i++)
    top = MAX (top, values[i]);
  self->values = g_renew (double, self->values, count);
  for (guint i = 0; i < count; i++)
    self->values[i] = values[i] / top;
  self->count = count;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_bars (RtGraph *self, GtkSnapshot *snapshot, GdkRGBA color, float width, float height)
{
  float step = width / (float) self->count;

  for (guint i = 0; i < self->count; i++)
    {
      float tall = MAX (height * (float) self->values[i], BAR_RADIUS);
      float left = width - step * (float) (self->count - i);
      GskRoundedRect bar;

      color.alpha = self->values[i] > 0 ? 1 : 0.15F;
      gsk_rounded_rect_init_from_rect (
          &bar, &GRAPHENE_RECT_INIT (left + step * 0.12F, height - tall, step * 0.76F, tall),
          MIN (BAR_RADIUS, tall / 2));
      gtk_snapshot_push_rounded_clip (snapshot, &bar);
      gtk_snapshot_append_color (snapshot, &color, &bar.bounds);
      gtk_snapshot_pop (snapshot);
    }
}

static void
draw_line (RtGraph *self, GtkSnapshot *snapshot, GdkRGBA color, float width, float height)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  guint steps = MAX (self->count - 1, 1);

  for (guint i = 0; i <= steps; i++)
    cairo_line_to (cr, (double) width * i / steps,
                   LINE_WIDTH + (height - FLOOR) * (1 - self->values[MIN (i, self->count - 1)]));
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);
  cairo_line_to (cr, width, height);
  cairo_line_to (cr, 0, height);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.16);
  cairo_fill (cr);
  cairo_destroy (cr);
}

static void
rt_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RtGraph *self = RT_GRAPH (widget);
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (self->count > 0)
    (self->bars ? draw_bars : draw_line) (self, snapshot, color,
                                          (float) gtk_widget_get_width (widget),
                                          (float) gtk_widget_get_height (widget));
}

static void
rt_graph_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  RT_GRAPH (object)->bars = g_value_get_boolean (value);
}

static void
rt_graph_finalize (GObject *object)
{
  g_free (RT_GRAPH (object)->values);
  G_OBJECT_CLASS (rt_graph_parent_class)->finalize (object);
}

static void
rt_graph_class_init (RtGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = rt_graph_set_property;
  G_OBJECT_CLASS (klass)->finalize = rt_graph_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("bars", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  GTK_WIDGET_CLASS (klass)->snapshot = rt_graph_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "graph");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
rt_graph_init (RtGraph *self)
{
}
