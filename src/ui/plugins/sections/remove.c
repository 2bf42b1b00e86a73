#include "ui/plugins/sections/sections.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginRemove
{
  RtPluginSection parent_instance;
};

G_DEFINE_FINAL_TYPE (RtPluginRemove, rt_plugin_remove, RT_TYPE_PLUGIN_SECTION)

static void
confirmed_cb (GtkWidget *self, gpointer plugin)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (self));
  g_autoptr (GError) error = NULL;

  /* This ends the section. */
  if (rt_plugins_remove (rt_engine_get_plugins (rt_plugin_section_get_engine (self)), plugin,
                         &error))
    rt_toast (window, _ ("Removed %s"), rt_plugin_get_name (plugin));
  else
    rt_show_error (window, _ ("Cannot Remove This Plugin"), error);
}

static void
remove_cb (GtkWidget *self)
{
  RtPlugin *plugin = rt_plugin_section_get_plugin (self);
  g_autofree char *heading = g_strdup_printf (_ ("Remove %s?"), rt_plugin_get_name (plugin));

  rt_dialog_show (self,
                  &(RtDialog){ .heading = heading,
                               .body = _ ("Its files and its memory folder are deleted."),
                               .accept = _ ("_Remove"),
                               .destructive = TRUE },
                  confirmed_cb, g_object_ref (plugin), g_object_unref);
}

static void
rt_plugin_remove_class_init (RtPluginRemoveClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("remove"));
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
rt_plugin_remove_init (RtPluginRemove *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
