#include "ui/widgets/toast.h"

#include "base/error.h"
#include "base/text.h"
#include "ui/widgets/dialog.h"

#include <glib/gi18n.h>

/* The content of a window that shows toasts is an overlay. A dialog may use its parent's. */
static AdwToastOverlay *
find_overlay (GtkWidget *widget)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);

  for (GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
       overlay == NULL && window != NULL; window = gtk_window_get_transient_for (window))
    if (ADW_IS_APPLICATION_WINDOW (window))
      overlay = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));
  return ADW_TOAST_OVERLAY (overlay);
}

AdwToast *
rt_toast (GtkWidget *widget, const char *format, ...)
{
  AdwToastOverlay *overlay = find_overlay (widget);
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;
  AdwToast *toast;
  va_list args;

  if (overlay == NULL)
    return NULL;
  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  markup = g_markup_escape_text (text, -1);
  toast = adw_toast_new (markup);
  adw_toast_overlay_add_toast (overlay, toast);
  return toast;
}

void
rt_copy_text (GtkWidget *widget, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  rt_toast (widget, _ ("Copied"));
}

void
rt_show_error (GtkWidget *widget, const char *heading, const GError *error)
{
  g_autofree char *body = rt_text_reveal (error->message);

  if (!rt_error_is_cancelled (error) && gtk_widget_get_root (widget) != NULL)
    rt_dialog_show (widget, &(RtDialog){ .heading = heading, .body = body }, NULL, NULL, NULL);
}
