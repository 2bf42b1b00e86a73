/* Preloaded into the window, it prints the milliseconds from the activation of a list's row to the
 * first frame that shows a diff. */
#include <dlfcn.h>
#include <gtk/gtk.h>

static gint64 activated;

__attribute__ ((constructor)) static void
spare_children (void)
{
  g_unsetenv ("LD_PRELOAD");
}

static gboolean
activated_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  activated = g_get_monotonic_time ();
  return TRUE;
}

static void
painted_cb (GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, painted_cb, NULL);
  g_print ("%f\n", (double) (g_get_monotonic_time () - activated) / 1000);
}

static gboolean
mapped_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "RtCodeText"))
    g_signal_connect (gtk_widget_get_frame_clock (widget), "after-paint", G_CALLBACK (painted_cb),
                      NULL);
  return TRUE;
}

void
gtk_window_present (GtkWindow *window)
{
  void (*present) (GtkWindow *) = dlsym (RTLD_NEXT, "gtk_window_present");

  g_signal_add_emission_hook (g_signal_lookup ("row-activated", GTK_TYPE_LIST_BOX), 0, activated_cb,
                              NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, mapped_cb, NULL, NULL);
  present (window);
}
