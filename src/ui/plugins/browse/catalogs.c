/* Adding, refreshing and removing catalogs. */
#include "base/paths.h"
#include "base/text.h"
#include "ui/pages.h"
#include "ui/plugins/browse/browse.h"
#include "ui/widgets/box.h"
#include "ui/widgets/list.h"
#include "ui/widgets/picker.h"

#include <glib/gi18n.h>

struct _RtBrowseCatalogs
{
  AdwBin parent_instance;
  RtCatalogs *catalogs;
  GCancellable *cancellable;
  gboolean busy;
  RtCatalogsAction action;
  GtkEditable *source;
  GtkWidget *add;
  GtkWidget *spinner;
  GtkLabel *message;
  GtkWidget *added;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtBrowseCatalogs, rt_browse_catalogs, ADW_TYPE_BIN)

static void
update (RtBrowseCatalogs *self)
{
  gtk_widget_set_sensitive (
      self->add, !self->busy && !rt_text_is_blank (gtk_editable_get_text (self->source)));
  gtk_widget_set_sensitive (self->added, !self->busy);
  g_object_set (self->spinner, "visible", self->busy, "spinning", self->busy, NULL);
}

static void
say (RtBrowseCatalogs *self, const char *text, const char *css_class)
{
  g_autofree char *revealed = text != NULL ? rt_text_reveal (text) : NULL;

  rt_label_show_text (self->message, revealed);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message), (const char *[]){ css_class, NULL });
}

static void
done_cb (GObject *catalogs, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtBrowseCatalogs) self = user_data;
  g_autoptr (GError) error = NULL;

  rt_catalogs_run_finish (RT_CATALOGS (catalogs), result, NULL, &error);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  self->busy = FALSE;
  update (self);
  if (error != NULL)
    say (self, error->message, "error");
  else
    say (self, self->action == RT_CATALOGS_REFRESH ? _ ("Up to date") : NULL, "dim-label");
  if (error == NULL && self->action == RT_CATALOGS_ADD)
    {
      gtk_editable_set_text (self->source, "");
      gtk_widget_activate_action (GTK_WIDGET (self), "browse.page", "s", "plugins");
    }
}

static void
run (RtBrowseCatalogs *self, const RtCatalogsRequest *request)
{
  if (self->busy || self->catalogs == NULL)
    return;
  self->busy = TRUE;
  self->action = request->action;
  say (self, request->action == RT_CATALOGS_REMOVE ? NULL : _ ("Fetching…"), "dim-label");
  gtk_widget_grab_focus (GTK_WIDGET (self->source));
  update (self);
  rt_catalogs_run_async (self->catalogs, request, self->cancellable, done_cb, g_object_ref (self));
}

static void
add_cb (RtBrowseCatalogs *self)
{
  if (gtk_widget_get_sensitive (self->add))
    run (self,
         &(RtCatalogsRequest){ RT_CATALOGS_ADD, .source = gtk_editable_get_text (self->source) });
}

static void
refresh_cb (RtBrowseCatalogs *self)
{
  run (self, &(RtCatalogsRequest){ RT_CATALOGS_REFRESH });
}

static void
remove_cb (RtBrowseCatalogs *self, GObject *button)
{
  run (self, &(RtCatalogsRequest){ RT_CATALOGS_REMOVE, g_object_get_data (button, "catalog") });
}

static void
picked_cb (GtkWidget *widget, const char *path)
{
  g_autofree char *text = g_filename_display_name (path);

  gtk_editable_set_text (RT_BROWSE_CATALOGS (widget)->source, text);
}

static void
pick_cb (GtkWidget *self)
{
  rt_pick (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose a Catalog’s Folder"), picked_cb);
}

static GtkWidget *
row_new (RtBrowseCatalogs *self, const RtCatalog *catalog)
{
  guint count = catalog->entries->len;
  g_autofree char *location = rt_path_abbreviate (catalog->location);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *label = g_strdup_printf (_ ("Remove %s"), catalog->name);
  AdwActionRow *row;
  GtkWidget *button = rt_row_button_new ("user-trash-symbolic", _ ("Remove Catalog"), label);

  g_string_printf (text, ngettext ("%'u plugin · %s", "%'u plugins · %s", count), count, location);
  if (catalog->problems->len > 0)
    g_string_append_printf (text, "\n%s", (char *) catalog->problems->pdata[0]);
  if (catalog->problems->len > 1)
    g_string_append_printf (text, _ (" (and %u more)"), catalog->problems->len - 1);
  row = rt_plain_row_new (catalog->name, text->str);
  g_object_set_data_full (G_OBJECT (button), "catalog", g_strdup (catalog->name), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_cb), self);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}

static void
changed_cb (RtBrowseCatalogs *self)
{
  GPtrArray *catalogs = rt_catalogs_get_list (self->catalogs);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  rt_list_clear (self->list);
  for (guint i = 0; i < catalogs->len; i++)
    gtk_list_box_append (self->list, row_new (self, catalogs->pdata[i]));
  gtk_widget_set_visible (self->added, catalogs->len > 0);
}

static gboolean
rt_browse_catalogs_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (RT_BROWSE_CATALOGS (widget)->source));
}

static void
rt_browse_catalogs_finalize (GObject *object)
{
  g_clear_object (&RT_BROWSE_CATALOGS (object)->cancellable);
  G_OBJECT_CLASS (rt_browse_catalogs_parent_class)->finalize (object);
}

static void
rt_browse_catalogs_class_init (RtBrowseCatalogsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_browse_catalogs_finalize;
  widget_class->grab_focus = rt_browse_catalogs_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, RT_BROWSE_UI ("catalogs"));
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, source);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, add);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, message);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, added);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseCatalogs, list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_bind_template_callback (widget_class, pick_cb);
  gtk_widget_class_bind_template_callback (widget_class, refresh_cb);
}

static void
rt_browse_catalogs_init (RtBrowseCatalogs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_label_keep_literal (self->message);
}

void
rt_browse_catalogs_attach (RtBrowseCatalogs *self, RtBrowse *browse)
{
  self->catalogs = rt_plugins_get_catalogs (rt_browse_get_plugins (browse));
  self->cancellable = g_object_ref (rt_browse_get_cancellable (browse));
  g_signal_connect_object (self->catalogs, "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
  changed_cb (self);
}
