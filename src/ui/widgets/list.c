#include "ui/widgets/list.h"

#include "base/text.h"

void
rt_list_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

AdwActionRow *
rt_plain_row_new (const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  g_autofree char *shown_title = rt_text_reveal (title);
  g_autofree char *shown_subtitle = rt_text_reveal (subtitle);

  /* Only now: set with the others, the texts would first be read as markup. */
  g_object_set (row, "title", shown_title, "subtitle", shown_subtitle, NULL);
  return row;
}

GtkWidget *
rt_row_button_new (const char *icon, const char *tooltip, const char *spoken)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                  -1);
  return button;
}
