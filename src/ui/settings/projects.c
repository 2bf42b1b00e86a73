#include "base/paths.h"
#include "base/text.h"
#include "projects/place.h"
#include "ui/settings/rows.h"
#include "ui/settings/sections.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/list.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* Of the section, or of a project's row. */
static RtProjects *
get_projects (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "projects");
}

static RtProject *
get_project (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), "project");
}

static const char *
get_setup (RtProject *project)
{
  const char *command = rt_json_node_string (rt_project_get_value (project, "setup"));

  return command != NULL ? command : "";
}

static void
save_setup_cb (GtkWidget *entry, GtkWidget *row)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (typed, get_setup (get_project (row)))
      && !rt_projects_set_value (get_projects (row), get_project (row), "setup",
                                 rt_text_is_blank (typed) ? NULL : rt_json_of_string (typed),
                                 &error))
    rt_toast (row, "%s", error->message);
}

static void
drop_rule_cb (GtkWidget *button, GtkWidget *row)
{
  g_autofree char *rule = g_strdup (gtk_widget_get_name (button));
  g_autoptr (GError) error = NULL;

  if (!rt_projects_drop_rule (get_projects (row), get_project (row), rule, &error))
    rt_toast (row, "%s", error->message);
}

static GtkWidget *
create_rule_row (GtkWidget *row, const char *rule)
{
  g_autofree char *shown = rt_text_reveal_line (rule);
  g_autofree char *label = g_strdup_printf (_ ("Stop always allowing %s"), shown);
  AdwActionRow *added = rt_plain_row_new (shown, _ ("Always allowed"));
  GtkWidget *button = rt_row_button_new ("user-trash-symbolic", _ ("Ask Again"), label);

  gtk_widget_set_name (button, rule);
  g_signal_connect (button, "clicked", G_CALLBACK (drop_rule_cb), row);
  adw_action_row_add_suffix (added, button);
  return GTK_WIDGET (added);
}

/* An agent may change the project, by adding a rule, while the owner types here. */
static void
show_setup (GtkWidget *row)
{
  const char *command = get_setup (get_project (row));

  if (g_strcmp0 (command, g_object_get_data (G_OBJECT (row), "stored-setup")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (row), "stored-setup", g_strdup (command), g_free);
  gtk_editable_set_text (rt_settings_get_part (row, "setup"), command);
}

static void
show_project (GtkWidget *row, RtProject *project)
{
  g_auto (GStrv) rules = rt_project_dup_rules (project);
  GPtrArray *rule_rows = g_object_get_data (G_OBJECT (row), "rule-rows");
  GtkWidget *last = rt_settings_get_part (row, "last");

  if (project != get_project (row))
    return;
  show_setup (row);
  while (rule_rows->len > 0)
    adw_expander_row_remove (ADW_EXPANDER_ROW (row), g_ptr_array_steal_index_fast (rule_rows, 0));
  for (guint i = 0; rules[i] != NULL; i++)
    {
      g_ptr_array_add (rule_rows, create_rule_row (row, rules[i]));
      adw_expander_row_add_row (ADW_EXPANDER_ROW (row), rule_rows->pdata[i]);
    }

  /* An expander row can only append. */
  adw_expander_row_remove (ADW_EXPANDER_ROW (row), g_object_ref (last));
  adw_expander_row_add_row (ADW_EXPANDER_ROW (row), last);
  g_object_unref (last);
}

static void
remove_cb (GtkWidget *section, gpointer project)
{
  g_autoptr (GError) error = NULL;

  if (!rt_projects_remove (get_projects (section), project, &error))
    rt_show_error (section, _ ("Cannot Remove Project"), error);
}

static void
ask_remove_cb (GtkWidget *row)
{
  g_autofree char *heading =
      g_strdup_printf (_ ("Remove %s?"), adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  RtDialog dialog = {
    .heading = heading,
    .body = _ (
        "ratchet forgets its set-up command, its trust and what it always allows. Its files and agents stay."),
    .accept = _ ("_Remove"),
    .destructive = TRUE,
  };

  rt_dialog_show (gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP), &dialog, remove_cb,
                  g_object_ref (get_project (row)), g_object_unref);
}

static GtkWidget *
create_row (gpointer project, gpointer engine)
{
  GtkWidget *row = rt_settings_build ("project", engine);
  RtProjects *projects = rt_engine_get_projects (engine);
  g_autofree char *name = rt_text_reveal_line (rt_project_get_name (project));
  g_autofree char *folder = rt_path_abbreviate (rt_project_get_path (project));
  g_autofree char *path = rt_text_reveal_line (folder);

  g_object_set (row, "title", name, "subtitle", path, NULL);
  g_object_set_data (G_OBJECT (row), "projects", projects);
  g_object_set_data_full (G_OBJECT (row), "project", g_object_ref (project), g_object_unref);
  g_object_set_data_full (G_OBJECT (row), "rule-rows", g_ptr_array_new (),
                          (GDestroyNotify) g_ptr_array_unref);
  show_project (row, project);
  g_signal_connect_object (projects, "project-changed", G_CALLBACK (show_project), row,
                           G_CONNECT_SWAPPED);
  rt_entry_row_connect_save (rt_settings_get_part (row, "setup"), G_CALLBACK (save_setup_cb), row);
  g_signal_connect_swapped (rt_settings_get_part (row, "remove"), "clicked",
                            G_CALLBACK (ask_remove_cb), row);
  return row;
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) section = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, &error);

  if (gtk_widget_get_root (section) != NULL
      && (place == NULL
          || rt_projects_ensure (get_projects (section), place->project, &error) == NULL))
    rt_show_error (section, _ ("Cannot Add Project"), error);
}

static void
picked_cb (GtkWidget *section, const char *path)
{
  rt_place_inspect_async (path, NULL, inspected_cb, g_object_ref (section));
}

static void
add_cb (GtkWidget *section)
{
  rt_pick (section, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Add Project"), picked_cb);
}

GtkWidget *
rt_projects_section_new (RtEngine *engine)
{
  GtkWidget *section = rt_settings_build ("projects", engine);

  g_object_set_data (G_OBJECT (section), "projects", rt_engine_get_projects (engine));
  gtk_list_box_bind_model (rt_settings_get_part (section, "list"),
                           G_LIST_MODEL (rt_engine_get_projects (engine)), create_row, engine,
                           NULL);
  g_signal_connect_swapped (rt_settings_get_part (section, "add"), "clicked", G_CALLBACK (add_cb),
                            section);
  return section;
}
