#include "ui/plugins/detail.h"

#include "ui/plugins/sections/sections.h"

/* From the top down. To add one, derive from RtPluginSection and list it here. */
static GType (*const sections[]) (void) = {
  rt_plugin_about_get_type,     rt_plugin_status_get_type,   rt_plugin_problems_get_type,
  rt_plugin_updates_get_type,   rt_plugin_now_get_type,      rt_plugin_prompts_get_type,
  rt_plugin_abilities_get_type, rt_plugin_settings_get_type, rt_plugin_servers_get_type,
  rt_plugin_parts_get_type,     rt_plugin_overview_get_type, rt_plugin_projects_get_type,
  rt_plugin_order_get_type,     rt_plugin_activity_get_type, rt_plugin_remove_get_type,
};

GtkWidget *
rt_plugin_detail_new (RtEngine *engine, RtPlugin *plugin)
{
  GtkWidget *page = adw_preferences_page_new ();

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    adw_preferences_page_add (ADW_PREFERENCES_PAGE (page),
                              rt_plugin_section_new (sections[i](), engine, plugin));
  gtk_accessible_update_property (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rt_plugin_get_name (plugin), -1);
  return page;
}
