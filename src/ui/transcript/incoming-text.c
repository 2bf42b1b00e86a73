#include "ui/transcript/incoming-text.h"

#include "ui/transcript/long-text.h"

#define DRAFT_KEY "rt-draft"

typedef struct
{
  GtkTextView *view;
  RtDraft *draft;
} Destination;

static RtDraft *
get_draft (GtkTextView *view)
{
  return g_object_get_data (G_OBJECT (view), DRAFT_KEY);
}

void
rt_incoming_text_set_draft (GtkTextView *view, RtDraft *draft)
{
  g_object_set_data (G_OBJECT (view), DRAFT_KEY, draft);
}

static Destination *
destination_new (GtkTextView *view)
{
  return g_memdup2 (&(Destination){ g_object_ref (view), get_draft (view) }, sizeof (Destination));
}

/* Frees `destination`. `text` may be NULL. */
static void
deliver (Destination *destination, const char *text)
{
  g_autoptr (GtkTextView) view = destination->view;
  RtDraft *draft = destination->draft;
  g_autofree char *whole = NULL;

  g_free (destination);
  if (text == NULL || draft == NULL)
    return;
  if (draft == get_draft (view))
    {
      rt_long_text_paste (view, text);
      return;
    }
  whole = g_strconcat (rt_draft_get_text (draft), text, NULL);
  rt_draft_set_text (draft, whole);
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer destination)
{
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  deliver (destination, text);
}

void
rt_incoming_text_paste (GtkTextView *view)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (view)), NULL, pasted_cb,
                                 destination_new (view));
}

static void
place_cursor (GtkTextView *view, double x, double y)
{
  GtkTextIter place;
  int left, top;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &left,
                                         &top);
  gtk_text_view_get_iter_at_location (view, &place, left, top);
  gtk_text_buffer_place_cursor (gtk_text_view_get_buffer (view), &place);
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
middle_click_cb (GtkGesture *gesture, int presses, double x, double y, GtkTextView *view)
{
  GdkClipboard *selection = gtk_widget_get_primary_clipboard (GTK_WIDGET (view));
  gboolean pastes;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (view)), "gtk-enable-primary-paste", &pastes,
                NULL);
  if (!pastes || gdk_clipboard_is_local (selection))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  place_cursor (view, x, y);
  gdk_clipboard_read_text_async (selection, NULL, pasted_cb, destination_new (view));
}

static void
dropped_cb (GObject *drop, GAsyncResult *result, gpointer destination)
{
  const GValue *value = gdk_drop_read_value_finish (GDK_DROP (drop), result, NULL);

  deliver (destination, value != NULL ? g_value_get_string (value) : NULL);
  gdk_drop_finish (GDK_DROP (drop), value != NULL ? GDK_ACTION_COPY : 0);
}

/* Text that is dragged within ratchet comes at once, and GTK may move it. */
static gboolean
drop_cb (GtkDropTargetAsync *target, GdkDrop *drop, double x, double y, GtkTextView *view)
{
  if (gdk_drop_get_drag (drop) != NULL)
    return FALSE;
  place_cursor (view, x, y);
  gdk_drop_read_value_async (drop, G_TYPE_STRING, G_PRIORITY_DEFAULT, NULL, dropped_cb,
                             destination_new (view));
  return TRUE;
}

static void
capture (GtkTextView *view, gpointer controller, const char *signal, GCallback callback)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect (controller, signal, callback, view);
  gtk_widget_add_controller (GTK_WIDGET (view), controller);
}

void
rt_incoming_text_accept (GtkTextView *view)
{
  capture (view, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_MIDDLE, NULL),
           "pressed", G_CALLBACK (middle_click_cb));
  capture (view,
           gtk_drop_target_async_new (gdk_content_formats_new_for_gtype (G_TYPE_STRING),
                                      GDK_ACTION_COPY),
           "drop", G_CALLBACK (drop_cb));
}
