/* Preloaded into a GTK program, it prints a line when the first window has drawn a frame. */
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

void
gtk_window_present (GtkWindow *window)
{
  void (*present) (GtkWindow *) = dlsym (RTLD_NEXT, "gtk_window_present");

  present (window);
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint",
                    G_CALLBACK (painted_cb), NULL);
}
