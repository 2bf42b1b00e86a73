/* A window to drag a file's content out of. It stops itself at each
 * drop, and so hands that over only after SIGCONT.   usage: slow-drag MIME-TYPE FILE */
#include <gtk/gtk.h>
#include <signal.h>

static void
dropped_cb (GdkDrag *drag)
{
  gdk_display_sync (gdk_drag_get_display (drag));
  g_print ("dropped\n");
  g_assert_no_errno (raise (SIGSTOP));
}

static void
action_cb (GdkDrag *drag)
{
  if (gdk_drag_get_selected_action (drag) != 0)
    g_print ("accepted\n");
}

static void
begin_cb (GtkDragSource *source, GdkDrag *drag)
{
  g_signal_connect_after (drag, "drop-performed", G_CALLBACK (dropped_cb), NULL);
  g_signal_connect (drag, "notify::selected-action", G_CALLBACK (action_cb), NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (argv[2], FALSE, NULL);
  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes (argv[1], bytes);
  GtkEventController *source;
  GtkWidget *window;

  gtk_init ();
  source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  window = g_object_new (GTK_TYPE_WINDOW, "title", "slow-drag", "decorated", FALSE, NULL);
  g_signal_connect (source, "drag-begin", G_CALLBACK (begin_cb), NULL);
  gtk_widget_add_controller (window, source);
  gtk_window_present (GTK_WINDOW (window));
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
