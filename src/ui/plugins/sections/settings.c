#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"
#include "ui/plugins/sections/setting.h"

#include <glib/gi18n.h>

struct _RtPluginSettings
{
  RtPluginSection parent_instance;
  GtkListBox *list;
  GtkLabel *fault;
  RtManifest *shown;
};

G_DEFINE_FINAL_TYPE (RtPluginSettings, rt_plugin_settings, RT_TYPE_PLUGIN_SECTION)

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginSettings *self = RT_PLUGIN_SETTINGS (section);
  RtManifest *manifest = rt_plugin_get_manifest (plugin);

  /* New rows would lose what is being typed. */
  if (manifest != self->shown)
    {
      rt_list_clear (self->list);
      g_clear_pointer (&self->shown, rt_manifest_unref);
      self->shown = rt_manifest_ref (manifest);
      for (guint i = 0; i < manifest->settings->len; i++)
        gtk_list_box_append (
            self->list, rt_setting_row_new (plugin, manifest->settings->pdata[i], self->fault));
    }
  adw_preferences_group_set_description (
      ADW_PREFERENCES_GROUP (self),
      manifest->helper != NULL
          ? _ ("After a change, switch the plugin off and on to restart its helper")
          : NULL);
  return manifest->settings->len > 0;
}

static void
rt_plugin_settings_finalize (GObject *object)
{
  rt_manifest_unref (RT_PLUGIN_SETTINGS (object)->shown);
  G_OBJECT_CLASS (rt_plugin_settings_parent_class)->finalize (object);
}

static void
rt_plugin_settings_class_init (RtPluginSettingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_plugin_settings_finalize;
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("settings"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginSettings, list);
  gtk_widget_class_bind_template_child (widget_class, RtPluginSettings, fault);
}

static void
rt_plugin_settings_init (RtPluginSettings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
