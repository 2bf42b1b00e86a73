#include "base/paths.h"
#include "base/text.h"
#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginProjects
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginProjects, rt_plugin_projects, RT_TYPE_PLUGIN_SECTION)

static const char *
project_of (GtkCheckButton *tick)
{
  return g_object_get_data (G_OBJECT (tick), "project");
}

static void
follow (GtkCheckButton *tick, RtPlugin *plugin)
{
  gtk_check_button_set_active (tick, rt_plugin_is_off_in (plugin, project_of (tick)));
}

static void
toggled_cb (GtkCheckButton *tick, RtPlugin *plugin)
{
  gboolean off = gtk_check_button_get_active (tick);
  g_autoptr (GError) error = NULL;

  if (off == rt_plugin_is_off_in (plugin, project_of (tick))
      || rt_plugin_set_off_in (plugin, project_of (tick), off, &error))
    return;
  rt_show_error (GTK_WIDGET (tick), _ ("Cannot Save"), error);
  follow (tick, plugin);
}

static GtkWidget *
row_new (gpointer project, gpointer plugin)
{
  g_autofree char *name = rt_text_reveal_line (rt_project_get_name (project));
  g_autofree char *folder = rt_path_abbreviate (rt_project_get_path (project));
  g_autofree char *path = rt_text_reveal_line (folder);
  AdwActionRow *row = rt_plain_row_new (name, path);
  GtkWidget *tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set (row, "subtitle-lines", 1, "activatable-widget", tick, NULL);
  adw_action_row_add_prefix (row, tick);
  g_object_set_data_full (G_OBJECT (tick), "project", g_strdup (rt_project_get_id (project)),
                          g_free);
  follow (GTK_CHECK_BUTTON (tick), plugin);
  g_signal_connect_object (tick, "toggled", G_CALLBACK (toggled_cb), plugin, 0);
  g_signal_connect_object (plugin, "changed", G_CALLBACK (follow), tick, G_CONNECT_SWAPPED);
  return GTK_WIDGET (row);
}

static void
attach (RtPluginSection *section, RtEngine *engine, RtPlugin *plugin)
{
  gtk_list_box_bind_model (RT_PLUGIN_PROJECTS (section)->list,
                           G_LIST_MODEL (rt_engine_get_projects (engine)), row_new, plugin, NULL);
}

static void
rt_plugin_projects_class_init (RtPluginProjectsClass *klass)
{
  RT_PLUGIN_SECTION_CLASS (klass)->attach = attach;
}

static void
rt_plugin_projects_init (RtPluginProjects *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("Projects"));
  g_object_set (self, "description", _ ("On everywhere except the ones you tick"), NULL);
  rt_list_set_placeholder (self->list, _ ("No projects yet"));
}
