#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"

struct _RtPluginAbilities
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginAbilities, rt_plugin_abilities, RT_TYPE_PLUGIN_SECTION)

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  g_auto (GStrv) lines = rt_plugin_dup_allow_lines (plugin);
  g_autofree char *allowance = rt_plugin_dup_allowed_line (plugin);

  adw_preferences_group_set_description (ADW_PREFERENCES_GROUP (section), allowance);
  rt_list_set_lines (RT_PLUGIN_ABILITIES (section)->list, (const char *const *) lines);
  return lines[0] != NULL;
}

static void
rt_plugin_abilities_class_init (RtPluginAbilitiesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("abilities"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginAbilities, list);
}

static void
rt_plugin_abilities_init (RtPluginAbilities *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
