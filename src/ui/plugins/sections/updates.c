#include "ui/plugins/check.h"
#include "ui/plugins/lines.h"
#include "ui/plugins/review.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginUpdates
{
  RtPluginSection parent_instance;
  GtkButton *check;
  GtkLabel *line;
  GtkListBox *changes;
  GtkWidget *buttons;
  GtkButton *go;
  GtkButton *stay;
};

G_DEFINE_FINAL_TYPE (RtPluginUpdates, rt_plugin_updates, RT_TYPE_PLUGIN_SECTION)

static void
offer (RtPluginUpdates *self, RtPlugin *plugin, const char *version)
{
  gboolean waits = rt_plugin_get_need (plugin) == RT_PLUGIN_NEED_UPDATE_ALLOW;
  g_auto (GStrv) changes = rt_plugin_dup_update_changes (plugin);
  g_autofree char *line = g_strdup_printf (
      changes[0] != NULL ? _ ("New or changed in %s:") : _ ("Version %s asks for nothing new."),
      version);
  g_autofree char *go =
      g_strdup_printf (waits ? _ ("Review and Allow %s…") : _ ("Update to %s"), version);
  g_autofree char *stay =
      g_strdup_printf (_ ("Stay on %s"), rt_plugin_get_manifest (plugin)->version);

  gtk_label_set_label (self->line, line);
  rt_list_set_lines (self->changes, (const char *const *) changes);
  gtk_button_set_label (self->go, go);
  gtk_button_set_label (self->stay, stay);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->stay)), waits);
}

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginUpdates *self = RT_PLUGIN_UPDATES (section);
  const char *version = rt_plugin_get_update_version (plugin);

  if (version != NULL)
    offer (self, plugin, version);
  gtk_widget_set_visible (gtk_widget_get_parent (self->buttons), version != NULL);
  adw_preferences_group_set_description (ADW_PREFERENCES_GROUP (self),
                                         version == NULL ? _ ("Checked once a day") : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->check), rt_plugin_gets_updates (plugin));
  return version != NULL || rt_plugin_gets_updates (plugin);
}

static void
go_cb (GtkWidget *self)
{
  RtPlugin *plugin = rt_plugin_section_get_plugin (self);
  g_autoptr (GError) error = NULL;

  if (rt_plugin_get_need (plugin) == RT_PLUGIN_NEED_UPDATE_ALLOW)
    rt_review_show (self, plugin);
  else if (!rt_plugin_update (plugin, &error))
    rt_show_error (self, _ ("Cannot Update"), error);
  else if (rt_plugin_get_update_version (plugin) == NULL)
    rt_toast (self, _ ("Updated %s to %s"), rt_plugin_get_name (plugin),
              rt_plugin_get_manifest (plugin)->version);
}

static void
stay_cb (GtkWidget *self)
{
  g_autoptr (GError) error = NULL;

  if (!rt_plugin_stay (rt_plugin_section_get_plugin (self), &error))
    rt_show_error (self, _ ("Cannot Drop the Update"), error);
}

static void
check_cb (RtPluginUpdates *self)
{
  rt_check_from_button (self->check, rt_engine_get_plugins (rt_plugin_section_get_engine (self)),
                        rt_plugin_section_get_plugin (self));
}

static void
rt_plugin_updates_class_init (RtPluginUpdatesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("updates"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, check);
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, line);
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, changes);
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, buttons);
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, go);
  gtk_widget_class_bind_template_child (widget_class, RtPluginUpdates, stay);
  gtk_widget_class_bind_template_callback (widget_class, go_cb);
  gtk_widget_class_bind_template_callback (widget_class, stay_cb);
  gtk_widget_class_bind_template_callback (widget_class, check_cb);
}

static void
rt_plugin_updates_init (RtPluginUpdates *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
