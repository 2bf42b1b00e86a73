#include "ui/widgets/picker.h"

#include <glib/gi18n.h>

/* GTK keeps no reference to a native dialog, so its parent holds it under this key. */
#define CHOOSER_KEY "rt-chooser"

static void
response_cb (GtkFileChooser *chooser, int response, GtkWidget *parent)
{
  RtPickFunc picked = g_object_get_data (G_OBJECT (chooser), "picked");
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  g_object_set_data (G_OBJECT (parent), CHOOSER_KEY, NULL);
  if (file != NULL && g_file_peek_path (file) != NULL)
    picked (parent, g_file_peek_path (file));
}

void
rt_pick (GtkWidget *parent, GtkFileChooserAction action, const char *title, RtPickFunc picked)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (parent)), action, _ ("_Select"), NULL);

  g_object_set_data (G_OBJECT (chooser), "picked", picked);
  g_object_set_data_full (G_OBJECT (parent), CHOOSER_KEY, chooser, g_object_unref);
  g_signal_connect_object (chooser, "response", G_CALLBACK (response_cb), parent, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
