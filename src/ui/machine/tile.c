#include "ui/machine/tile.h"

#include "ui/machine/graph.h"
#include "ui/pages.h"

struct _RtTile
{
  AdwBin parent_instance;
  GtkLabel *title;
  GtkLabel *figure;
  GtkLabel *caption;
  RtGraph *graph;
};

G_DEFINE_FINAL_TYPE (RtTile, rt_tile, ADW_TYPE_BIN)

void
rt_tile_set (RtTile *self, const char *figure, const char *caption, GArray *history,
             double least_top)
{
  gtk_label_set_text (self->figure, figure);
  gtk_label_set_text (self->caption, caption);
  rt_graph_set (self->graph, (double *) history->data, history->len, least_top);
}

static void
rt_tile_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_label_set_text (RT_TILE (object)->title, g_value_get_string (value));
}

static void
rt_tile_class_init (RtTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = rt_tile_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1, g_param_spec_string ("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_type_ensure (RT_TYPE_GRAPH);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/machine/tile.ui");
  gtk_widget_class_bind_template_child (widget_class, RtTile, title);
  gtk_widget_class_bind_template_child (widget_class, RtTile, figure);
  gtk_widget_class_bind_template_child (widget_class, RtTile, caption);
  gtk_widget_class_bind_template_child (widget_class, RtTile, graph);
}

static void
rt_tile_init (RtTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
