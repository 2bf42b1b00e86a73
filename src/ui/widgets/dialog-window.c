#include "ui/widgets/dialog-window.h"

#define LEAST_WIDTH 340

G_DEFINE_TYPE (RtDialogWindow, rt_dialog_window, ADW_TYPE_WINDOW)

void
rt_dialog_window_set_size (gpointer self, int width, int height)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (self));

  /* A window that is only now being shown has no size yet. */
  if (gtk_widget_get_width (window) > 0)
    {
      width = MIN (width, gtk_widget_get_width (window));
      height = MIN (height, gtk_widget_get_height (window));
    }
  gtk_window_set_default_size (self, width, height);
}

static void
rt_dialog_window_class_init (RtDialogWindowClass *klass)
{
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close",
                                       NULL);
}

static void
rt_dialog_window_init (RtDialogWindow *self)
{
  /* A class does not inherit its role. */
  g_object_set (self, "accessible-role", GTK_ACCESSIBLE_ROLE_DIALOG, "modal", TRUE,
                "destroy-with-parent", TRUE, "width-request", LEAST_WIDTH, NULL);
}
