#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"

#include <glib/gi18n.h>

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
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
}

static void
rt_plugin_abilities_init (RtPluginAbilities *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("What It Can Do"));
}
