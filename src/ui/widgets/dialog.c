#include "ui/widgets/dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *parent;
  RtDialogFunc accepted;
  gpointer data;
  GDestroyNotify destroy;
} Pending;

static void
pending_free (gpointer data, GClosure *closure)
{
  g_autofree Pending *pending = data;

  g_clear_weak_pointer (&pending->parent);
  if (pending->destroy != NULL)
    pending->destroy (pending->data);
}

static void
accept_cb (Pending *pending)
{
  if (pending->parent != NULL && pending->accepted != NULL)
    pending->accepted (pending->parent, pending->data);
}

GtkWindow *
rt_dialog_show (GtkWidget *parent, const RtDialog *content, RtDialogFunc accepted, gpointer data,
                GDestroyNotify destroy)
{
  GtkWindow *window = parent != NULL ? GTK_WINDOW (gtk_widget_get_root (parent)) : NULL;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, content->heading, content->body));
  Pending *pending = g_new0 (Pending, 1);

  *pending = (Pending){ NULL, accepted, data, destroy };
  g_set_weak_pointer (&pending->parent, parent);
  g_signal_connect_data (dialog, "response::accept", G_CALLBACK (accept_cb), pending, pending_free,
                         G_CONNECT_SWAPPED);
  gtk_window_set_title (GTK_WINDOW (dialog), content->heading);
  if (content->extra != NULL)
    gtk_widget_set_margin_top (content->extra, 6);
  adw_message_dialog_set_extra_child (dialog, content->extra);
  adw_message_dialog_add_response (dialog, "close", content->accept ? _ ("_Cancel") : _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  if (content->accept != NULL)
    {
      adw_message_dialog_add_response (dialog, "accept", content->accept);
      adw_message_dialog_set_response_appearance (dialog, "accept",
                                                  content->destructive ? ADW_RESPONSE_DESTRUCTIVE
                                                                       : ADW_RESPONSE_SUGGESTED);
    }
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WINDOW (dialog);
}
