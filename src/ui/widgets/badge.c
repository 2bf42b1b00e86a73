#include "ui/widgets/badge.h"

GtkWidget *
rt_badge_new (void)
{
  return g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER, "css-classes",
                       (const char *[]){ "badge", "numeric", NULL }, NULL);
}

void
rt_badge_set_count (GtkWidget *badge, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  gtk_label_set_label (GTK_LABEL (badge), text);
  gtk_widget_set_visible (badge, count > 0);
}
