#include "ui/transcript/thumbnail.h"

#include <glib/gi18n.h>

static void
decoded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkImage) image = user_data;
  g_autoptr (GdkPixbuf) square = g_task_propagate_pointer (G_TASK (result), NULL);

  if (square != NULL)
    {
      gtk_image_set_from_pixbuf (image, square);
      gtk_image_set_pixel_size (image, gdk_pixbuf_get_width (square) / 2);
    }
}

static void
decode_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  /* Twice the size is sharp on a dense screen. */
  int size = 2 * GPOINTER_TO_INT (data);
  g_autoptr (GdkPixbuf) fitted =
      gdk_pixbuf_new_from_file_at_size (g_file_peek_path (file), 4 * size, 4 * size, NULL);
  g_autoptr (GdkPixbuf) middle = NULL;

  if (fitted != NULL)
    {
      int width = gdk_pixbuf_get_width (fitted);
      int height = gdk_pixbuf_get_height (fitted);
      int side = MIN (width, height);

      middle =
          gdk_pixbuf_new_subpixbuf (fitted, (width - side) / 2, (height - side) / 2, side, side);
    }
  g_task_return_pointer (
      task,
      middle != NULL ? gdk_pixbuf_scale_simple (middle, size, size, GDK_INTERP_BILINEAR) : NULL,
      g_object_unref);
}

GtkWidget *
rt_thumbnail_new (const char *path, int size)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "icon-name", "image-x-generic-symbolic",
                                   "width-request", size, "height-request", size, "halign",
                                   GTK_ALIGN_START, "overflow", GTK_OVERFLOW_HIDDEN, "css-classes",
                                   (const char *[]){ "thumbnail", NULL }, NULL);
  g_autoptr (GTask) task = g_task_new (file, NULL, decoded_cb, g_object_ref (image));

  gtk_accessible_update_property (GTK_ACCESSIBLE (image), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Attached image"), -1);
  g_task_set_task_data (task, GINT_TO_POINTER (size), NULL);
  g_task_run_in_thread (task, decode_thread);
  return image;
}
