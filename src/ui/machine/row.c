#include "ui/machine/row.h"

#include "ui/pages.h"

#include <glib/gi18n.h>

#define INDENT 14
#define MAX_DEPTH 5

struct _RtFigureRow
{
  AdwActionRow parent_instance;
  GtkWidget *icon;
  GtkWidget *level;
  GtkWidget *figure;
  GtkWidget *end;
  GtkWidget *arrow;
  gboolean unfolded;
};

G_DEFINE_FINAL_TYPE (RtFigureRow, rt_figure_row, ADW_TYPE_ACTION_ROW)

static int *
get_position (GtkListBox *list)
{
  if (g_object_get_data (G_OBJECT (list), "position") == NULL)
    g_object_set_data_full (G_OBJECT (list), "position", g_new0 (int, 1), g_free);
  return g_object_get_data (G_OBJECT (list), "position");
}

static void
remove_rows (GtkListBox *list, int first, const RtFigureRow *until)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, first)) != NULL && (gpointer) row != until)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

RtFigureRow *
rt_rows_put (GtkListBox *list, const char *key, const char *title, const char *subtitle,
             const char *figure)
{
  int position = (*get_position (list))++;
  RtFigureRow *row;

  for (int i = position; (row = (RtFigureRow *) gtk_list_box_get_row_at_index (list, i)) != NULL;
       i++)
    if (g_str_equal (gtk_widget_get_name (GTK_WIDGET (row)), key))
      break;
  if (row != NULL)
    remove_rows (list, position, row);
  else
    {
      row = g_object_new (RT_TYPE_FIGURE_ROW, "name", key, NULL);
      gtk_list_box_insert (list, GTK_WIDGET (row), position);
    }
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle != NULL ? subtitle : "");
  gtk_label_set_text (GTK_LABEL (row->figure), figure != NULL ? figure : "");
  gtk_widget_set_visible (row->figure, figure != NULL);
  return row;
}

void
rt_rows_finish (GtkListBox *list)
{
  remove_rows (list, *get_position (list), NULL);
  *get_position (list) = 0;
}

gboolean
rt_figure_row_fold (RtFigureRow *self)
{
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self), TRUE);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow),
                                self->unfolded ? "go-up-symbolic" : "go-down-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, self->unfolded,
                               -1);
  gtk_widget_show (self->arrow);
  return self->unfolded;
}

static void
activated_cb (RtFigureRow *self)
{
  self->unfolded = !self->unfolded;
  gtk_widget_activate_action (GTK_WIDGET (self), "machine.refill", NULL);
}

void
rt_figure_row_nest (RtFigureRow *self, guint depth)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "nested");
  gtk_widget_set_margin_start (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (self)),
                               INDENT * (int) MIN (depth - 1, MAX_DEPTH));
}

void
rt_figure_row_set_icon (RtFigureRow *self, const char *icon, const char *style, const char *label)
{
  if (self->icon == NULL)
    {
      self->icon = gtk_image_new ();
      adw_action_row_add_prefix (ADW_ACTION_ROW (self), self->icon);
    }
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
  gtk_widget_set_css_classes (self->icon, (const char *[]){ style, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
rt_figure_row_set_level (RtFigureRow *self, double level, gboolean warns)
{
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->level), level);
  if (warns)
    gtk_widget_add_css_class (self->level, "warning");
  else
    gtk_widget_remove_css_class (self->level, "warning");
  gtk_widget_show (self->level);
}

void
rt_figure_row_set_end_action (RtFigureRow *self, const char *action, GVariant *target)
{
  g_autofree char *label =
      g_strdup_printf (_ ("End %s"), adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self)));

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self->end), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->end), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->end), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_widget_show (self->end);
}

char *
rt_format_share (double share)
{
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%.0f%%"), share * 100);
}

static void
rt_figure_row_class_init (RtFigureRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/machine/row.ui");
  gtk_widget_class_bind_template_child (widget_class, RtFigureRow, level);
  gtk_widget_class_bind_template_child (widget_class, RtFigureRow, figure);
  gtk_widget_class_bind_template_child (widget_class, RtFigureRow, end);
  gtk_widget_class_bind_template_child (widget_class, RtFigureRow, arrow);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rt_figure_row_init (RtFigureRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
