#include "ui/text/preedit.h"

#include <gtk/gtk.h>

static gboolean
preedit_changed_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  GtkTextView *view = g_value_get_object (values);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter cursor;
  int height;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_get_line_yrange (view, &cursor, NULL, &height);
  if (height == 0)
    {
      g_autoptr (PangoTabArray) tabs = gtk_text_view_get_tabs (view);

      /* This setter drops the cache even when nothing changes. */
      gtk_text_view_set_tabs (view, tabs);
    }
  return TRUE;
}

void
rt_preedit_guard_text_views (void)
{
  g_autoptr (GTypeClass) klass = g_type_class_ref (GTK_TYPE_TEXT_VIEW);

  g_signal_add_emission_hook (g_signal_lookup ("preedit-changed", GTK_TYPE_TEXT_VIEW), 0,
                              preedit_changed_cb, NULL, NULL);
}
