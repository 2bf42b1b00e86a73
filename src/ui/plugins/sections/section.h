/* One part of a plugin's detail. It stays with one plugin for life. */
#pragma once

#include "ui/pages.h"

#define RT_SECTION_UI(name) RT_RESOURCES "/plugins/sections/" name ".ui"

#define RT_TYPE_PLUGIN_SECTION (rt_plugin_section_get_type ())
G_DECLARE_DERIVABLE_TYPE (RtPluginSection, rt_plugin_section, RT, PLUGIN_SECTION,
                          AdwPreferencesGroup)

struct _RtPluginSectionClass
{
  AdwPreferencesGroupClass parent_class;

  /* Optional. Called once, before the first update. */
  void (*attach) (RtPluginSection *self, RtEngine *engine, RtPlugin *plugin);

  /* Optional. Called at the start and for each new manifest. FALSE hides the section. */
  gboolean (*build) (RtPluginSection *self, RtPlugin *plugin);

  /* Optional. Called at the start and whenever the plugin changes. FALSE hides the section. */
  gboolean (*update) (RtPluginSection *self, RtPlugin *plugin);
};

AdwPreferencesGroup *rt_plugin_section_new (GType type, RtEngine *engine, RtPlugin *plugin);

/* `section` is any RtPluginSection. */
RtEngine *rt_plugin_section_get_engine (gpointer section);
RtPlugin *rt_plugin_section_get_plugin (gpointer section);

/* For a section that is only a title and a list. */
GtkListBox *rt_plugin_section_add_list (gpointer section, const char *title);
