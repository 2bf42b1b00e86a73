#include "ui/plugins/lines.h"

#include "ui/widgets/box.h"
#include "ui/widgets/list.h"

void
rt_list_set_placeholder (GtkListBox *list, const char *text)
{
  GtkWidget *label = rt_literal_label_new (text, "list-placeholder");

  g_object_set (label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_list_box_set_placeholder (list, label);
}

void
rt_list_set_lines (GtkListBox *list, const char *const *lines)
{
  const char *const *shown = g_object_get_data (G_OBJECT (list), "lines");

  if (shown != NULL && g_strv_equal (shown, lines))
    return;
  g_object_set_data_full (G_OBJECT (list), "lines", g_strdupv ((GStrv) lines),
                          (GDestroyNotify) g_strfreev);
  rt_list_clear (list);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child",
                                     rt_literal_label_new (lines[i], "plugin-line"), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, lines[i],
                                      -1);
      gtk_list_box_append (list, row);
    }
  gtk_widget_set_visible (GTK_WIDGET (list), lines[0] != NULL);
}
