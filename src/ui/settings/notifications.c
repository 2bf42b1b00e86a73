#include "base/text.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"
#include "ui/widgets/toast.h"

#define QUIET_KEY "notify.quiet-hours"
#define USUAL_HOURS "22:00-07:00"

static void
show_quiet (GtkWidget *section, const char *key, RtSettings *settings)
{
  gboolean on = !g_str_equal (rt_settings_get (settings, QUIET_KEY), "off");

  rt_switch_row_show (rt_settings_get_part (section, "quiet"), on);
  gtk_widget_set_visible (rt_settings_get_part (section, "hours"), on);
}

/* Switched off and on again, it has the hours that it had. */
static void
quiet_toggled_cb (RtSwitchRow *row, RtSettings *settings)
{
  GtkWidget *section = gtk_widget_get_ancestor (GTK_WIDGET (row), ADW_TYPE_PREFERENCES_GROUP);
  const char *value = g_object_get_data (G_OBJECT (row), "before");

  if (!rt_switch_row_get_active (row))
    {
      g_object_set_data_full (G_OBJECT (row), "before",
                              g_strdup (rt_settings_get (settings, QUIET_KEY)), g_free);
      value = "off";
    }
  if (!rt_settings_save (section, settings, QUIET_KEY, value != NULL ? value : USUAL_HOURS))
    show_quiet (section, QUIET_KEY, settings);
}

static void
project_toggled_cb (RtSwitchRow *row, RtProjects *projects)
{
  RtProject *project = g_object_get_data (G_OBJECT (row), "project");
  g_autoptr (GError) error = NULL;

  if (!rt_notices_switch_for (projects, project, rt_switch_row_get_active (row), &error))
    rt_toast (GTK_WIDGET (row), "%s", error->message);
  rt_switch_row_show (row, rt_notices_are_on_for (project));
}

static void
project_changed_cb (RtSwitchRow *row, RtProject *project)
{
  if (project == g_object_get_data (G_OBJECT (row), "project"))
    rt_switch_row_show (row, rt_notices_are_on_for (project));
}

static GtkWidget *
create_project_row (gpointer project, gpointer projects)
{
  RtSwitchRow *row = g_object_new (RT_TYPE_SWITCH_ROW, NULL);
  g_autofree char *name = rt_text_reveal_line (rt_project_get_name (project));
  g_autofree char *path = rt_text_reveal_line (rt_project_get_path (project));

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), name);
  g_object_set_data_full (G_OBJECT (row), "project", g_object_ref (project), g_object_unref);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), path);
  project_changed_cb (row, project);
  g_signal_connect (row, "toggled", G_CALLBACK (project_toggled_cb), projects);
  g_signal_connect_object (projects, "project-changed", G_CALLBACK (project_changed_cb), row,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (row);
}

static void
show_if_any (GtkWidget *widget, guint position, guint removed, guint added, GListModel *projects)
{
  gtk_widget_set_visible (widget, g_list_model_get_n_items (projects) > 0);
}

GtkWidget *
rt_notifications_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("notifications", engine);
  GtkWidget *by_project = rt_settings_get_part (section, "by_project");
  RtSettings *settings = rt_engine_get_settings (engine);
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (engine));

  show_quiet (section, QUIET_KEY, settings);
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_quiet), section,
                           G_CONNECT_SWAPPED);
  g_signal_connect (rt_settings_get_part (section, "quiet"), "toggled",
                    G_CALLBACK (quiet_toggled_cb), settings);
  gtk_list_box_bind_model (rt_settings_get_part (section, "projects"), projects, create_project_row,
                           projects, NULL);
  show_if_any (by_project, 0, 0, 0, projects);
  g_signal_connect_object (projects, "items-changed", G_CALLBACK (show_if_any), by_project,
                           G_CONNECT_SWAPPED);
  return section;
}
