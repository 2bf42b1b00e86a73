#include "ui/plugins/icon.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

struct _RtPluginAbout
{
  RtPluginSection parent_instance;
  AdwBin *icon;
  GtkLabel *name;
  GtkWidget *has_code;
  GtkLabel *description;
  GtkLabel *origin;
};

G_DEFINE_FINAL_TYPE (RtPluginAbout, rt_plugin_about, RT_TYPE_PLUGIN_SECTION)

static gboolean
build (RtPluginSection *section, RtPlugin *plugin)
{
  rt_icon_show_plugin (RT_PLUGIN_ABOUT (section)->icon, plugin);
  return TRUE;
}

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginAbout *self = RT_PLUGIN_ABOUT (section);
  const RtManifest *manifest = rt_plugin_get_manifest (plugin);
  g_autofree char *origin = rt_plugin_dup_origin (plugin);
  g_autofree char *versioned = g_strdup_printf (_ ("Version %s · %s"), manifest->version, origin);

  gtk_label_set_label (self->name, manifest->details.display_name != NULL
                                       ? manifest->details.display_name
                                       : rt_plugin_get_name (plugin));
  gtk_widget_set_visible (self->has_code, manifest->has_code);
  rt_label_show_text (self->description, manifest->description);
  gtk_label_set_label (self->origin, *manifest->version != '\0' ? versioned : origin);
  return TRUE;
}

static void
rt_plugin_about_class_init (RtPluginAboutClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->build = build;
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("about"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbout, icon);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbout, name);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbout, has_code);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbout, description);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbout, origin);
}

static void
rt_plugin_about_init (RtPluginAbout *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_label_keep_literal (self->origin);
}
