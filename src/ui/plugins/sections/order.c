#include "ui/plugins/sections/sections.h"
#include "ui/widgets/box.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginOrder
{
  RtPluginSection parent_instance;
  GtkLabel *line;
  GtkWidget *up;
  GtkWidget *down;
};

G_DEFINE_FINAL_TYPE (RtPluginOrder, rt_plugin_order, RT_TYPE_PLUGIN_SECTION)

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginOrder *self = RT_PLUGIN_ORDER (section);
  g_autofree char *line = rt_plugin_dup_order_line (plugin);

  rt_label_show_text (self->line, line);
  gtk_widget_set_sensitive (self->up, rt_plugin_can_move (plugin, TRUE));
  gtk_widget_set_sensitive (self->down, rt_plugin_can_move (plugin, FALSE));
  return line != NULL;
}

static void
move (RtPluginOrder *self, gboolean up)
{
  RtPlugin *plugin = rt_plugin_section_get_plugin (self);
  g_autoptr (GError) error = NULL;

  if (!rt_plugin_move (plugin, up, &error))
    rt_show_error (GTK_WIDGET (self), _ ("Cannot Move This Plugin"), error);
  else if (!rt_plugin_can_move (plugin, up))
    gtk_widget_grab_focus (up ? self->down : self->up);
}

static void
move_up_cb (RtPluginOrder *self)
{
  move (self, TRUE);
}

static void
move_down_cb (RtPluginOrder *self)
{
  move (self, FALSE);
}

static void
rt_plugin_order_class_init (RtPluginOrderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("order"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginOrder, line);
  gtk_widget_class_bind_template_child (widget_class, RtPluginOrder, up);
  gtk_widget_class_bind_template_child (widget_class, RtPluginOrder, down);
  gtk_widget_class_bind_template_callback (widget_class, move_up_cb);
  gtk_widget_class_bind_template_callback (widget_class, move_down_cb);
}

static void
rt_plugin_order_init (RtPluginOrder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
