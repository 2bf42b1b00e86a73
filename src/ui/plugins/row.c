#include "ui/plugins/row.h"

#include "ui/pages.h"
#include "ui/plugins/review.h"

#include <glib/gi18n.h>

struct _RtPluginRow
{
  GtkListBoxRow parent_instance;
  RtPlugin *plugin;
  RtPluginGroup group;
  GtkLabel *name;
  GtkWidget *has_code;
  GtkLabel *status;
  GtkWidget *button;
  GtkWidget *toggle;
};

G_DEFINE_FINAL_TYPE (RtPluginRow, rt_plugin_row, GTK_TYPE_LIST_BOX_ROW)

static void
update (RtPluginRow *self)
{
  RtPluginGroup group = rt_plugin_get_group (self->plugin);
  gboolean needs_you = group == RT_PLUGIN_GROUP_NEEDS_YOU;
  gboolean problem = rt_plugin_get_need (self->plugin) == RT_PLUGIN_NEED_PROBLEM;
  g_autofree char *status = rt_plugin_dup_status_line (self->plugin);

  gtk_label_set_label (self->status, status);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  status, -1);
  gtk_widget_set_visible (self->has_code, rt_plugin_get_manifest (self->plugin)->has_code);
  gtk_widget_set_visible (self->toggle, !needs_you);
  gtk_widget_set_visible (self->button, needs_you);
  if (needs_you)
    gtk_button_set_label (GTK_BUTTON (self->button), problem ? _ ("See Why") : _ ("Review"));
  if (group != self->group)
    {
      self->group = group;
      gtk_list_box_row_changed (GTK_LIST_BOX_ROW (self));
    }
}

static void
button_cb (RtPluginRow *self)
{
  gtk_widget_activate (GTK_WIDGET (self));
  if (rt_plugin_get_need (self->plugin) != RT_PLUGIN_NEED_PROBLEM)
    rt_review_show (GTK_WIDGET (self), self->plugin);
}

static void
rt_plugin_row_finalize (GObject *object)
{
  g_object_unref (RT_PLUGIN_ROW (object)->plugin);
  G_OBJECT_CLASS (rt_plugin_row_parent_class)->finalize (object);
}

static void
rt_plugin_row_class_init (RtPluginRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_plugin_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/plugins/row.ui");
  gtk_widget_class_bind_template_child (widget_class, RtPluginRow, name);
  gtk_widget_class_bind_template_child (widget_class, RtPluginRow, has_code);
  gtk_widget_class_bind_template_child (widget_class, RtPluginRow, status);
  gtk_widget_class_bind_template_child (widget_class, RtPluginRow, button);
  gtk_widget_class_bind_template_child (widget_class, RtPluginRow, toggle);
  gtk_widget_class_bind_template_callback (widget_class, button_cb);
}

static void
rt_plugin_row_init (RtPluginRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_plugin_row_new (RtPlugin *plugin)
{
  RtPluginRow *self = g_object_new (RT_TYPE_PLUGIN_ROW, NULL);

  self->plugin = g_object_ref (plugin);
  gtk_label_set_label (self->name, rt_plugin_get_name (plugin));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rt_plugin_get_name (plugin), -1);
  adw_bin_set_child (ADW_BIN (self->toggle), rt_plugin_switch_new (plugin));
  g_signal_connect_object (plugin, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

RtPlugin *
rt_plugin_row_get_plugin (RtPluginRow *self)
{
  return self->plugin;
}

RtPluginGroup
rt_plugin_row_get_group (RtPluginRow *self)
{
  return self->group;
}
