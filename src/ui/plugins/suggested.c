#include "ui/plugins/suggested.h"

#include "ui/pages.h"
#include "ui/plugins/add.h"
#include "ui/widgets/box.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtSuggestedPlugins
{
  AdwBin parent_instance;
  RtPlugins *plugins;
  GtkListBox *list;
  guint update_id;
};

G_DEFINE_FINAL_TYPE (RtSuggestedPlugins, rt_suggested_plugins, ADW_TYPE_BIN)

static void
installed_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtAdded) added = rt_plugins_add_finish (RT_PLUGINS (plugins), result, &error);

  gtk_widget_set_sensitive (self, TRUE);
  if (added != NULL)
    rt_added_show (self, added);
  else
    rt_show_error (self, _ ("Cannot Install This Plugin"), error);
}

static void
install_cb (GObject *button, RtSuggestedPlugins *self)
{
  RtAddRequest request = { "suggested", g_object_get_data (button, "plugin") };

  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  rt_plugins_add_async (self->plugins, &request, NULL, NULL, installed_cb, g_object_ref (self));
}

static GtkWidget *
row_new (RtSuggestedPlugins *self, const RtManifest *manifest)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *description = rt_literal_label_new (manifest->description, "caption");
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Install"), "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", box, NULL);

  gtk_widget_add_css_class (description, "dim-label");
  gtk_widget_set_hexpand (texts, TRUE);
  gtk_box_append (GTK_BOX (texts), rt_literal_label_new (manifest->name, NULL));
  gtk_box_append (GTK_BOX (texts), description);
  gtk_box_append (GTK_BOX (box), texts);
  gtk_box_append (GTK_BOX (box), button);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  manifest->name, -1);
  g_object_set_data_full (G_OBJECT (button), "plugin", g_strdup (manifest->name), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (install_cb), self);
  return row;
}

static gboolean
update (gpointer user_data)
{
  RtSuggestedPlugins *self = user_data;
  g_autoptr (GPtrArray) manifests = rt_plugins_list_suggested (self->plugins);

  self->update_id = 0;
  rt_list_clear (self->list);
  for (guint i = 0; i < manifests->len; i++)
    gtk_list_box_append (self->list, row_new (self, manifests->pdata[i]));
  gtk_widget_set_visible (GTK_WIDGET (self), manifests->len > 0);
  return G_SOURCE_REMOVE;
}

static void
items_changed_cb (RtSuggestedPlugins *self)
{
  if (self->update_id == 0)
    self->update_id = g_idle_add (update, self);
}

static void
rt_suggested_plugins_dispose (GObject *object)
{
  g_clear_handle_id (&RT_SUGGESTED_PLUGINS (object)->update_id, g_source_remove);
  G_OBJECT_CLASS (rt_suggested_plugins_parent_class)->dispose (object);
}

static void
rt_suggested_plugins_class_init (RtSuggestedPluginsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_suggested_plugins_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/plugins/suggested.ui");
  gtk_widget_class_bind_template_child (widget_class, RtSuggestedPlugins, list);
}

static void
rt_suggested_plugins_init (RtSuggestedPlugins *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_suggested_plugins_new (RtPlugins *plugins)
{
  RtSuggestedPlugins *self = g_object_new (RT_TYPE_SUGGESTED_PLUGINS, NULL);

  self->plugins = plugins;
  g_signal_connect_object (plugins, "items-changed", G_CALLBACK (items_changed_cb), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
