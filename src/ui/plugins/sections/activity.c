#include "ui/plugins/log.h"
#include "ui/plugins/sections/sections.h"

struct _RtPluginActivity
{
  RtPluginSection parent_instance;
  AdwBin *log;
};

G_DEFINE_FINAL_TYPE (RtPluginActivity, rt_plugin_activity, RT_TYPE_PLUGIN_SECTION)

static void
attach (RtPluginSection *section, RtEngine *engine, RtPlugin *plugin)
{
  adw_bin_set_child (RT_PLUGIN_ACTIVITY (section)->log,
                     rt_log_view_new (plugin, RT_PLUGIN_ACTIVITY_LINES));
}

static void
show_all_cb (GtkWidget *self)
{
  rt_log_show (self, rt_plugin_section_get_plugin (self));
}

static void
rt_plugin_activity_class_init (RtPluginActivityClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->attach = attach;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("activity"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginActivity, log);
  gtk_widget_class_bind_template_callback (widget_class, show_all_cb);
}

static void
rt_plugin_activity_init (RtPluginActivity *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
