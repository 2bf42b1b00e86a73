/* Preloaded into a GTK program, it prints a line once a frame has been drawn that shows a widget of
 * the type which $FRAME_SHOWS names. */
#include <dlfcn.h>
#include <gtk/gtk.h>

__attribute__ ((constructor)) static void
spare_children (void)
{
  g_unsetenv ("LD_PRELOAD");
}

static void
painted_cb (GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, painted_cb, NULL);
  g_print ("frame\n");
}

static gboolean
mapped_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer type)
{
  GtkWidget *widget = g_value_get_object (values);

  if (!g_str_equal (G_OBJECT_TYPE_NAME (widget), type))
    return TRUE;
  g_signal_connect (gtk_widget_get_frame_clock (widget), "after-paint", G_CALLBACK (painted_cb),
                    NULL);
  return FALSE;
}

void
gtk_window_present (GtkWindow *window)
{
  void (*present) (GtkWindow *) = dlsym (RTLD_NEXT, "gtk_window_present");

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, mapped_cb,
                              g_strdup (g_getenv ("FRAME_SHOWS")), g_free);
  present (window);
}
