#include "base/text.h"
#include "ui/pages.h"
#include "ui/plugins/browse/browse.h"
#include "ui/plugins/icon.h"
#include "ui/plugins/lines.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"

#include <glib/gi18n.h>

/* More than two lines hold, and little enough to lay out at each key. */
#define SHOWN_CHARS 200

struct _RtBrowseRow
{
  GtkListBoxRow parent_instance;
  RtBrowse *browse;
  RtCatalogEntry *entry;
  AdwBin *icon;
  GtkLabel *title;
  GtkLabel *description;
  GtkLabel *note;
  GtkWidget *spinner;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (RtBrowseRow, rt_browse_row, GTK_TYPE_LIST_BOX_ROW)

static RtPlugin *
find_installed (RtBrowseRow *self)
{
  return rt_plugins_find_entry (rt_browse_get_plugins (self->browse), self->entry);
}

static char *
describe (const RtCatalogEntry *entry)
{
  const char *parts[] = { entry->author, entry->category };
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (line, "%s · ", parts[i]);
  return g_string_free (g_string_append (line, entry->catalog->name), FALSE);
}

static char *
dup_note (RtBrowseRow *self, RtPlugin *plugin, const char *progress)
{
  if (progress != NULL)
    return g_strdup (progress);
  if (plugin != NULL)
    return rt_plugin_dup_status_line (plugin);
  return self->entry->unsupported != NULL
             ? g_strdup_printf (_ ("Unsupported · %s"), self->entry->unsupported)
             : describe (self->entry);
}

static void
update (RtBrowseRow *self)
{
  RtPlugin *plugin = find_installed (self);
  const char *progress = rt_browse_get_progress (self->browse, self->entry);
  g_autofree char *note = dup_note (self, plugin, progress);

  gtk_label_set_label (self->note, note);
  g_object_set (self->spinner, "visible", progress != NULL, "spinning", progress != NULL, NULL);
  gtk_button_set_label (self->button, plugin != NULL ? _ ("Open") : _ ("Install"));
  gtk_widget_set_visible (GTK_WIDGET (self->button),
                          progress == NULL && (plugin != NULL || self->entry->unsupported == NULL));
}

static void
clicked_cb (RtBrowseRow *self)
{
  RtPlugin *plugin = find_installed (self);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (plugin != NULL)
    rt_browse_leave_for (self->browse, plugin);
  else
    rt_browse_install (self->browse, self->entry);
}

void
rt_browse_row_set_entry (RtBrowseRow *self, RtCatalogEntry *entry)
{
  g_autofree char *description = NULL;

  if (entry == self->entry)
    return;
  g_clear_pointer (&self->entry, rt_catalog_entry_unref);
  self->entry = rt_catalog_entry_ref (entry);
  description =
      entry->description != NULL ? rt_text_summarize (entry->description, SHOWN_CHARS) : NULL;
  rt_icon_show_entry (self->icon, entry);
  gtk_label_set_label (self->title, entry->title);
  rt_label_show_text (self->description, description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->title, -1);
  update (self);
}

static void
install_cb (GtkWidget *browse, gpointer entry)
{
  rt_browse_install (RT_BROWSE (browse), entry);
}

void
rt_browse_row_show_more (RtBrowseRow *self)
{
  RtCatalogEntry *entry = self->entry;
  GtkBox *box = rt_column_new (12);
  g_autofree char *id = rt_catalog_entry_dup_id (entry);
  g_autofree char *versioned = g_strjoin (" · ", id, entry->version, NULL);
  g_autofree char *facts = g_strjoin (" · ", versioned, entry->author, NULL);
  g_autofree char *from =
      g_strdup_printf (_ ("From %s"), entry->link != NULL ? entry->link : entry->catalog->location);
  gboolean can_install =
      gtk_widget_get_visible (GTK_WIDGET (self->button)) && !find_installed (self);

  if (entry->description != NULL)
    rt_box_add_text (box, entry->description, NULL);
  if (entry->unsupported != NULL)
    rt_box_add_text (box, entry->unsupported, "warning");
  rt_label_keep_literal (rt_box_add_text (box, from, "dim-label"));
  if (entry->homepage != NULL)
    gtk_box_append (box, g_object_new (GTK_TYPE_LINK_BUTTON, "uri", entry->homepage, "label",
                                       _ ("Website"), "halign", GTK_ALIGN_CENTER, NULL));
  rt_dialog_show (GTK_WIDGET (self->browse),
                  &(RtDialog){ .heading = entry->title,
                               .body = facts,
                               .extra = rt_fit_new_for_dialog (GTK_WIDGET (self), GTK_WIDGET (box),
                                                               RT_DIALOG_TEXT_WIDTH),
                               .accept = can_install ? _ ("_Install") : NULL },
                  install_cb, rt_catalog_entry_ref (entry),
                  (GDestroyNotify) rt_catalog_entry_unref);
}

static void
rt_browse_row_finalize (GObject *object)
{
  g_clear_pointer (&RT_BROWSE_ROW (object)->entry, rt_catalog_entry_unref);
  G_OBJECT_CLASS (rt_browse_row_parent_class)->finalize (object);
}

static void
rt_browse_row_class_init (RtBrowseRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_browse_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RT_BROWSE_UI ("row"));
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, icon);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, title);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, description);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, note);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseRow, button);
  gtk_widget_class_bind_template_callback (widget_class, clicked_cb);
}

static void
rt_browse_row_init (RtBrowseRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_browse_row_new (RtBrowse *browse)
{
  RtBrowseRow *self = g_object_new (rt_browse_row_get_type (), NULL);

  self->browse = browse;
  g_signal_connect_object (browse, "install-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_browse_get_plugins (browse), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
