#include "ui/agents/rules.h"

#include "base/text.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* The project is looked up each time, since the command line may remove it meanwhile. */
static RtProject *
find_project (RtProjects *projects, gpointer list)
{
  return rt_projects_lookup_path (projects, g_object_get_data (list, "path"));
}

static void
drop_cb (GtkWidget *button, RtProjects *projects)
{
  GtkWidget *list = gtk_widget_get_parent (gtk_widget_get_parent (button));
  RtProject *project = find_project (projects, list);
  g_autofree char *rule = g_strdup (g_object_get_data (G_OBJECT (button), "rule"));
  g_autoptr (GError) error = NULL;

  if (project != NULL && !rt_projects_drop_rule (projects, project, rule, &error))
    rt_show_error (list, _ ("Cannot Drop the Rule"), error);
}

static void
add_rule (GtkBox *list, RtProjects *projects, const char *rule)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkLabel *label = rt_box_add_text (row, rule, NULL);
  g_autofree char *name = g_strdup_printf (_ ("Drop %s"), gtk_label_get_text (label));
  GtkWidget *drop = rt_row_button_new ("user-trash-symbolic", _ ("Drop Rule"), name);

  gtk_widget_set_hexpand (GTK_WIDGET (label), TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (row), "verbatim");
  g_object_set_data_full (G_OBJECT (drop), "rule", g_strdup (rule), g_free);
  g_signal_connect (drop, "clicked", G_CALLBACK (drop_cb), projects);
  gtk_box_append (row, drop);
  gtk_box_append (list, GTK_WIDGET (row));
}

static void
fill (RtProjects *projects, RtProject *changed, GtkBox *list)
{
  RtProject *project = find_project (projects, list);
  g_auto (GStrv) rules = project != NULL ? rt_project_dup_rules (project) : NULL;

  rt_box_clear (list);
  for (guint i = 0; rules != NULL && rules[i] != NULL; i++)
    add_rule (list, projects, rules[i]);
  if (rules == NULL || rules[0] == NULL)
    gtk_label_set_xalign (rt_box_add_text (list, _ ("No rules yet"), "list-placeholder"), 0.5);
}

void
rt_rules_present (GtkWidget *parent, RtProjects *projects, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *shown = rt_text_reveal_line (name);
  g_autofree char *body = g_strdup_printf (
      _ ("Agents in %s do these things without asking. Always Allow adds a rule."), shown);
  GtkBox *list = rt_column_new (6);
  GtkWindow *dialog;

  g_object_set_data_full (G_OBJECT (list), "path", g_strdup (path), g_free);
  g_signal_connect_object (projects, "project-changed", G_CALLBACK (fill), list, 0);
  fill (projects, NULL, list);
  dialog = rt_dialog_show (parent,
                           &(RtDialog){ _ ("Always Rules"), body,
                                        rt_fit_new (GTK_WIDGET (list), RT_DIALOG_EXTRA_HEIGHT) },
                           NULL, NULL, NULL);

  /* Else a stray Enter would drop the first rule. */
  gtk_window_set_focus (dialog, gtk_window_get_default_widget (dialog));
}
