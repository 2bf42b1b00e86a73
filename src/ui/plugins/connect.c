#include "ui/plugins/connect.h"

#include "base/error.h"
#include "base/text.h"
#include "plugins/oauth/redirect-address.h"
#include "plugins/oauth/sign-in.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog-window.h"

#include <glib/gi18n.h>

#define WIDTH 480

/* With room for the fields of a client, since not every desktop lets a window grow by itself. */
#define HEIGHT 400

G_DECLARE_FINAL_TYPE (RtConnect, rt_connect, RT, CONNECT, RtDialogWindow)

struct _RtConnect
{
  RtDialogWindow parent_instance;
  RtPlugin *plugin;
  char *server;
  GCancellable *cancellable;
  GtkWidget *retry;
  GtkWidget *spinner;
  GtkLabel *message;
  GtkLinkButton *link;
  GtkWidget *client;
  GtkLabel *redirect;
  GtkEditable *client_id;
  GtkEditable *client_secret;
};

G_DEFINE_FINAL_TYPE (RtConnect, rt_connect, RT_TYPE_DIALOG_WINDOW)

static void
say (RtConnect *self, const char *text, gboolean busy)
{
  g_autofree char *revealed = rt_text_reveal (text);

  gtk_label_set_label (self->message, revealed);
  g_object_set (self->spinner, "visible", busy, "spinning", busy, NULL);
  gtk_widget_set_sensitive (self->retry, !busy);
  gtk_widget_set_visible (self->client, !busy);
  gtk_widget_hide (GTK_WIDGET (self->link));
}

/* A desktop without a browser still has the link to copy. */
static void
open_cb (const char *address, gpointer user_data)
{
  RtConnect *self = user_data;
  g_autoptr (GUri) uri = g_uri_parse (address, G_URI_FLAGS_ENCODED, NULL);
  g_autofree char *text = g_strdup_printf (_ ("Sign in at %s in your browser."),
                                           uri != NULL ? g_uri_get_host (uri) : "");

  say (self, text, TRUE);
  g_object_set (self->link, "uri", address, "visible", TRUE, NULL);
  gtk_show_uri_full (GTK_WINDOW (self), address, GDK_CURRENT_TIME, NULL, NULL, NULL);
}

static void
connected_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtConnect) self = user_data;
  g_autoptr (GError) error = NULL;

  rt_plugin_sign_in_finish (RT_PLUGIN (plugin), result, &error);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (error == NULL || rt_error_is_cancelled (error))
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }
  say (self, error->message, FALSE);
  if (g_error_matches (error, RT_ERROR, RT_ERROR_SETUP) || *gtk_editable_get_text (self->client_id))
    gtk_widget_grab_focus (GTK_WIDGET (self->client_id));
  else
    gtk_widget_hide (self->client);
}

static char *
dup_field (GtkEditable *field)
{
  const char *text = gtk_editable_get_text (field);

  return rt_text_is_blank (text) ? NULL : g_strstrip (g_strdup (text));
}

static void
start_cb (RtConnect *self)
{
  g_autofree char *id = dup_field (self->client_id);
  g_autofree char *secret = dup_field (self->client_secret);

  say (self, _ ("Asking the server how to sign in…"), TRUE);
  rt_plugin_connect_async (self->plugin, &(RtConnectRequest){ self->server, id, secret }, open_cb,
                           self->cancellable, connected_cb, g_object_ref (self));
}

static void
rt_connect_finalize (GObject *object)
{
  RtConnect *self = RT_CONNECT (object);

  g_object_unref (self->plugin);
  g_object_unref (self->cancellable);
  g_free (self->server);
  G_OBJECT_CLASS (rt_connect_parent_class)->finalize (object);
}

static void
rt_connect_class_init (RtConnectClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_connect_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/plugins/connect.ui");
  gtk_widget_class_bind_template_child (widget_class, RtConnect, retry);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, message);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, link);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, client);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, redirect);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, client_id);
  gtk_widget_class_bind_template_child (widget_class, RtConnect, client_secret);
  gtk_widget_class_bind_template_callback (widget_class, start_cb);
}

static void
rt_connect_init (RtConnect *self)
{
  g_autofree char *redirect = g_strdup_printf (RT_OAUTH_REDIRECT, RT_OAUTH_PORT);

  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_label_keep_literal (self->message);
  gtk_label_set_label (self->redirect, redirect);
  g_signal_connect_swapped (self, "unrealize", G_CALLBACK (g_cancellable_cancel),
                            self->cancellable);
}

void
rt_connect_show (GtkWidget *parent, RtPlugin *plugin, const char *server)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (parent));
  g_autofree char *title = rt_text_summarize (server, 64);
  g_autofree char *heading = g_strdup_printf (_ ("Sign In to %s"), title);
  RtConnect *self =
      g_object_new (rt_connect_get_type (), "transient-for", root, "title", heading, NULL);

  self->plugin = g_object_ref (plugin);
  self->server = g_strdup (server);
  rt_dialog_window_set_size (self, WIDTH, HEIGHT);
  start_cb (self);
  gtk_window_present (GTK_WINDOW (self));
}
