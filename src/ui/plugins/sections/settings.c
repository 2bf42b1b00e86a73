#include "ui/plugins/sections/sections.h"
#include "ui/plugins/sections/setting.h"
#include "ui/widgets/list.h"

#include <glib/gi18n.h>

struct _RtPluginSettings
{
  RtPluginSection parent_instance;
  GtkListBox *list;
  GtkLabel *fault;
};

G_DEFINE_FINAL_TYPE (RtPluginSettings, rt_plugin_settings, RT_TYPE_PLUGIN_SECTION)

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginSettings *self = RT_PLUGIN_SETTINGS (section);
  RtManifest *manifest = rt_plugin_get_manifest (plugin);

  rt_list_clear (self->list);
  for (guint i = 0; i < manifest->settings->len; i++)
    gtk_list_box_append (self->list,
                         rt_setting_row_new (plugin, manifest->settings->pdata[i], self->fault));
  adw_preferences_group_set_description (
      ADW_PREFERENCES_GROUP (self),
      manifest->helper != NULL
          ? _ ("After a change, switch the plugin off and on to restart its helper")
          : NULL);
  return manifest->settings->len > 0;
}

static void
rt_plugin_settings_class_init (RtPluginSettingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("settings"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginSettings, list);
  gtk_widget_class_bind_template_child (widget_class, RtPluginSettings, fault);
}

static void
rt_plugin_settings_init (RtPluginSettings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
