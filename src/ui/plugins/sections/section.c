#include "ui/plugins/sections/section.h"

typedef struct
{
  RtEngine *engine;
  RtPlugin *plugin;
  RtManifest *built; /* NULL before the first build. */
} RtPluginSectionPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (RtPluginSection, rt_plugin_section, ADW_TYPE_PREFERENCES_GROUP)

static RtPluginSectionPrivate *
private_of (gpointer section)
{
  return rt_plugin_section_get_instance_private (RT_PLUGIN_SECTION (section));
}

static void
changed_cb (RtPluginSection *self, RtPlugin *plugin)
{
  RtPluginSectionClass *klass = RT_PLUGIN_SECTION_GET_CLASS (self);
  RtPluginSectionPrivate *private = private_of (self);

  if (klass->build != NULL && private->built != rt_plugin_get_manifest (plugin))
    {
      g_clear_pointer (&private->built, rt_manifest_unref);
      private->built = rt_manifest_ref (rt_plugin_get_manifest (plugin));
      gtk_widget_set_visible (GTK_WIDGET (self), klass->build (self, plugin));
    }
  if (klass->update != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self), klass->update (self, plugin));
}

static void
rt_plugin_section_finalize (GObject *object)
{
  g_object_unref (private_of (object)->plugin);
  g_clear_pointer (&private_of (object)->built, rt_manifest_unref);
  G_OBJECT_CLASS (rt_plugin_section_parent_class)->finalize (object);
}

static void
rt_plugin_section_class_init (RtPluginSectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_plugin_section_finalize;
}

static void
rt_plugin_section_init (RtPluginSection *self)
{
}

AdwPreferencesGroup *
rt_plugin_section_new (GType type, RtEngine *engine, RtPlugin *plugin)
{
  RtPluginSection *self = g_object_new (type, NULL);
  RtPluginSectionClass *klass = RT_PLUGIN_SECTION_GET_CLASS (self);

  *private_of (self) = (RtPluginSectionPrivate){ engine, g_object_ref (plugin) };
  if (klass->attach != NULL)
    klass->attach (self, engine, plugin);
  if (klass->build != NULL || klass->update != NULL)
    {
      g_signal_connect_object (plugin, "changed", G_CALLBACK (changed_cb), self, G_CONNECT_SWAPPED);
      changed_cb (self, plugin);
    }
  return ADW_PREFERENCES_GROUP (self);
}

GtkListBox *
rt_plugin_section_add_list (gpointer section, const char *title)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  adw_preferences_group_set_title (section, title);
  adw_preferences_group_add (section, list);
  return GTK_LIST_BOX (list);
}

RtEngine *
rt_plugin_section_get_engine (gpointer section)
{
  return private_of (section)->engine;
}

RtPlugin *
rt_plugin_section_get_plugin (gpointer section)
{
  return private_of (section)->plugin;
}
