#include "ui/transcript/attachments.h"

#include "agents/message.h"
#include "base/error.h"
#include "base/files.h"
#include "base/object.h"
#include "ui/text/pieces.h"
#include "ui/transcript/thumbnail.h"
#include "ui/widgets/picker.h"

#include <glib/gi18n.h>

#define THUMBNAIL_SIZE 64

struct _RtAttachments
{
  AdwBin parent_instance;
  RtDraft *draft;
  RtDraft *picking; /* The one that the file chooser was opened for. */
  GQueue waiting;   /* Arrivals. They go in one by one, which keeps their order. */
  gboolean attaching;
};

/* It keeps its draft, as another may be shown by the time that it is there. */
typedef struct
{
  RtDraft *draft;
  GObject *object; /* A file or a texture; or, while a paste or drop is read, the widget. */
} Arrival;

G_DEFINE_FINAL_TYPE (RtAttachments, rt_attachments, ADW_TYPE_BIN)

static guint changed_signal;
static guint failed_signal;

static Arrival *
arrival_new (RtDraft *draft, gpointer object)
{
  return g_memdup2 (&(Arrival){ draft, g_object_ref (object) }, sizeof (Arrival));
}

static void
arrival_free (gpointer data)
{
  g_object_unref (((Arrival *) data)->object);
  g_free (data);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Arrival, arrival_free)

static void
remove_cb (RtAttachments *self, GObject *button)
{
  rt_draft_remove_image (self->draft, GPOINTER_TO_UINT (g_object_get_data (button, "index")));
  rt_attachments_show (self, self->draft);
}

static GtkWidget *
tile_new (RtAttachments *self, const char *path, guint index)
{
  GtkWidget *tile =
      g_object_new (GTK_TYPE_OVERLAY, "child", rt_thumbnail_new (path, THUMBNAIL_SIZE), NULL);
  GtkWidget *remove =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                    _ ("Remove Image"), "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_set_css_classes (remove, (const char *[]){ "osd", "circular", "remove", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Image"), -1);
  g_object_set_data (G_OBJECT (remove), "index", GUINT_TO_POINTER (index));
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (remove_cb), self);
  gtk_overlay_add_overlay (GTK_OVERLAY (tile), remove);
  return tile;
}

void
rt_attachments_show (RtAttachments *self, RtDraft *draft)
{
  g_auto (GStrv) paths = draft != NULL ? rt_draft_dup_image_paths (draft) : g_new0 (char *, 1);
  GtkWidget *row = paths[0] != NULL ? gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6) : NULL;

  self->draft = draft;
  for (guint i = 0; paths[i] != NULL; i++)
    gtk_box_append (GTK_BOX (row), tile_new (self, paths[i], i));
  adw_bin_set_child (ADW_BIN (self), row != NULL ? rt_sideways_new (row) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), row != NULL);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
rt_attachments_is_busy (RtAttachments *self)
{
  return self->attaching;
}

static GBytes *
load_image (gpointer source, GError **error)
{
  gsize size = 0;
  char *data;

  if (GDK_IS_TEXTURE (source))
    return gdk_texture_save_to_png_bytes (source);
  if (g_file_peek_path (source) == NULL)
    {
      rt_fail (error, RT_ERROR_USAGE, _ ("Save the image on this PC first"));
      return NULL;
    }
  data = rt_file_read (g_file_peek_path (source), RT_IMAGE_MAX_BYTES, &size, error);
  return data != NULL ? g_bytes_new_take (data, size) : NULL;
}

static void attach_next (RtAttachments *self);

static void
attached_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAttachments) self = user_data;
  g_autoptr (GError) error = NULL;

  self->attaching = FALSE;
  if (!rt_draft_attach_finish (result, &error))
    g_signal_emit (self, failed_signal, 0, error->message);
  attach_next (self);
  rt_attachments_show (self, self->draft);
}

static void
attach_next (RtAttachments *self)
{
  g_autoptr (Arrival) next = self->attaching ? NULL : g_queue_pop_head (&self->waiting);

  if (next == NULL)
    return;
  self->attaching = TRUE;
  rt_draft_attach_async (next->draft, load_image, next->object, attached_cb, g_object_ref (self));
  g_signal_emit (self, changed_signal, 0);
}

static void
take (RtAttachments *self, RtDraft *draft, gpointer source)
{
  if (draft != NULL)
    g_queue_push_tail (&self->waiting, arrival_new (draft, source));
  attach_next (self);
}

static void
take_value (RtAttachments *self, RtDraft *draft, const GValue *value)
{
  if (G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    for (GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
      take (self, draft, file->data);
  else
    take (self, draft, g_value_get_object (value));
}

static void
picked_cb (GtkWidget *parent, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  take (RT_ATTACHMENTS (parent), RT_ATTACHMENTS (parent)->picking, file);
}

void
rt_attachments_pick (RtAttachments *self)
{
  self->picking = self->draft;
  rt_pick (GTK_WIDGET (self), GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Attach an Image"), picked_cb);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Arrival) read = user_data;
  RtAttachments *self = RT_ATTACHMENTS (read->object);
  g_autoptr (GError) error = NULL;
  const GValue *value =
      GDK_IS_DROP (source)
          ? gdk_drop_read_value_finish (GDK_DROP (source), result, &error)
          : gdk_clipboard_read_value_finish (GDK_CLIPBOARD (source), result, &error);

  if (value != NULL)
    take_value (self, read->draft, value);
  else
    g_signal_emit (self, failed_signal, 0, error->message);
  if (GDK_IS_DROP (source))
    gdk_drop_finish (GDK_DROP (source), value != NULL ? GDK_ACTION_COPY : 0);
}

static gboolean
drop_cb (RtAttachments *self, GdkDrop *drop)
{
  gboolean has_image =
      gdk_content_formats_contain_gtype (gdk_drop_get_formats (drop), GDK_TYPE_TEXTURE);

  gdk_drop_read_value_async (drop, has_image ? GDK_TYPE_TEXTURE : GDK_TYPE_FILE_LIST,
                             G_PRIORITY_DEFAULT, NULL, read_cb, arrival_new (self->draft, self));
  return TRUE;
}

void
rt_attachments_accept_drops (RtAttachments *self, GtkWidget *area)
{
  GdkContentFormats *formats = gdk_content_formats_new_for_gtype (GDK_TYPE_TEXTURE);
  g_autoptr (GdkContentFormats) files = gdk_content_formats_new_for_gtype (GDK_TYPE_FILE_LIST);

  /* GtkDropTarget tells of a drop only once it has read it, when another draft may be shown. */
  GtkDropTargetAsync *target =
      gtk_drop_target_async_new (gdk_content_formats_union (formats, files), GDK_ACTION_COPY);

  /* Else the text view would take a file for its name. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_object (target, "drop", G_CALLBACK (drop_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (target));
}

gboolean
rt_attachments_paste (RtAttachments *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  gboolean has_files = gdk_content_formats_contain_gtype (formats, GDK_TYPE_FILE_LIST);

  /* Office programs offer a picture of the text that was copied, too. */
  if (!has_files
      && (!gdk_content_formats_contain_gtype (formats, GDK_TYPE_TEXTURE)
          || gdk_content_formats_contain_gtype (formats, G_TYPE_STRING)))
    return FALSE;
  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : GDK_TYPE_TEXTURE,
                                  G_PRIORITY_DEFAULT, NULL, read_cb,
                                  arrival_new (self->draft, self));
  return TRUE;
}

static void
rt_attachments_dispose (GObject *object)
{
  g_queue_clear_full (&RT_ATTACHMENTS (object)->waiting, arrival_free);
  G_OBJECT_CLASS (rt_attachments_parent_class)->dispose (object);
}

static void
rt_attachments_class_init (RtAttachmentsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rt_attachments_dispose;
  changed_signal = rt_signal_new ("changed", RT_TYPE_ATTACHMENTS, G_TYPE_NONE);
  failed_signal = rt_signal_new ("failed", RT_TYPE_ATTACHMENTS, G_TYPE_STRING);
}

static void
rt_attachments_init (RtAttachments *self)
{
}
