#include "ui/plugins/icon.h"

#include "plugins/catalogs/icons.h"
#include "plugins/model/tree.h"

#define THREADS 4
#define MAX_SIDE 4096
#define SIZE 40
#define PIXELS (2 * SIZE)

typedef struct
{
  RtCatalogEntry *entry; /* Or the other two. */
  char *folder;
  char *file;
} Load;

static void
load_free (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->entry, rt_catalog_entry_unref);
  g_free (load->folder);
  g_free (load->file);
  g_free (load);
}

static GdkPixbuf *
decode (const char *path)
{
  static const char *const formats[] = { "png", "svg", "jpeg", "webp", NULL };
  GdkPixbufFormat *format = NULL;
  g_autofree char *name = NULL;
  int width = 0;
  int height = 0;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    format = gdk_pixbuf_get_file_info (path, &width, &height);
  name = format != NULL ? gdk_pixbuf_format_get_name (format) : NULL;
  if (name == NULL || !g_strv_contains (formats, name) || MAX (width, height) > MAX_SIDE)
    return NULL;
  return gdk_pixbuf_new_from_file_at_scale (path, PIXELS, PIXELS, TRUE, NULL);
}

static void
load_thread (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  Load *load = g_task_get_task_data (task);
  g_autofree char *path = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  path = load->entry != NULL ? rt_catalog_icon_fetch (load->entry, g_task_get_cancellable (task))
                             : rt_tree_resolve (load->folder, load->file, NULL);
  g_task_return_pointer (task, decode (path), g_object_unref);
}

/* The task holds no widget, since its last reference may go on the worker thread. */
static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  g_autoptr (GdkPixbuf) pixbuf = g_task_propagate_pointer (G_TASK (result), NULL);

  if (pixbuf != NULL)
    {
      GtkWidget *image = gtk_image_new_from_pixbuf (pixbuf);

      gtk_image_set_pixel_size (GTK_IMAGE (image), SIZE);
      adw_bin_set_child (slot, image);
    }
}

static void
cancel_load (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

/* Takes what is in `load`, which may be NULL. Downloads have threads of their own, so that a slow
 * site holds up nothing else. */
static void
show (AdwBin *slot, const char *title, Load *load)
{
  static GThreadPool *pool;
  GCancellable *cancellable = g_cancellable_new ();
  g_autofree char *words = g_strdelimit (g_strdup (title), "-_.", ' ');
  GTask *task;

  g_object_set_data_full (G_OBJECT (slot), "loading", cancellable, cancel_load);
  adw_bin_set_child (slot, adw_avatar_new (SIZE, words, TRUE));
  if (load == NULL)
    return;
  if (pool == NULL)
    pool = g_thread_pool_new (load_thread, NULL, THREADS, FALSE, NULL);
  task = g_task_new (NULL, cancellable, loaded_cb, slot);
  g_task_set_task_data (task, g_memdup2 (load, sizeof *load), load_free);
  g_thread_pool_push (pool, task, NULL);
}

void
rt_icon_show_entry (AdwBin *slot, RtCatalogEntry *entry)
{
  show (slot, entry->title, entry->icon != NULL ? &(Load){ rt_catalog_entry_ref (entry) } : NULL);
}

void
rt_icon_show_plugin (AdwBin *slot, RtPlugin *plugin)
{
  const char *file = rt_plugin_get_manifest (plugin)->details.icon;

  gtk_widget_set_visible (GTK_WIDGET (slot), file != NULL);
  if (file != NULL)
    show (slot, rt_plugin_get_name (plugin),
          &(Load){ NULL, g_strdup (rt_plugin_get_folder (plugin)), g_strdup (file) });
}
