#include "ui/plugins/browse/browse.h"

#include "base/object.h"
#include "ui/pages.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define WIDTH 720
#define HEIGHT 680

struct _RtBrowse
{
  RtDialogWindow parent_instance;
  RtPlugins *plugins;
  GCancellable *cancellable;
  GHashTable *installing; /* The last line of progress, by the entry's id. */
  AdwViewStack *stack;
  RtBrowseResults *results;
  RtBrowseCatalogs *catalogs;
};

typedef struct
{
  RtBrowse *browse;
  char *id;
} Install;

G_DEFINE_FINAL_TYPE (RtBrowse, rt_browse, RT_TYPE_DIALOG_WINDOW)

static guint install_changed_signal;

RtPlugins *
rt_browse_get_plugins (RtBrowse *self)
{
  return self->plugins;
}

GCancellable *
rt_browse_get_cancellable (RtBrowse *self)
{
  return self->cancellable;
}

const char *
rt_browse_get_progress (RtBrowse *self, const RtCatalogEntry *entry)
{
  g_autofree char *id = rt_catalog_entry_dup_id (entry);

  return g_hash_table_lookup (self->installing, id);
}

static void
progress_cb (const char *text, gpointer user_data)
{
  Install *install = user_data;

  g_hash_table_insert (install->browse->installing, g_strdup (install->id), g_strdup (text));
  g_signal_emit (install->browse, install_changed_signal, 0);
}

static void
installed_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autofree Install *install = user_data;
  g_autoptr (RtBrowse) self = install->browse;
  g_autofree char *id = install->id;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtAdded) added = rt_plugins_add_finish (RT_PLUGINS (plugins), result, &error);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  g_hash_table_remove (self->installing, id);
  g_signal_emit (self, install_changed_signal, 0);
  if (added == NULL)
    rt_show_error (GTK_WIDGET (self), _ ("Cannot Install This Plugin"), error);
}

void
rt_browse_install (RtBrowse *self, const RtCatalogEntry *entry)
{
  Install *install = g_new0 (Install, 1);

  *install = (Install){ g_object_ref (self), rt_catalog_entry_dup_id (entry) };
  progress_cb (_ ("Adding…"), install);
  rt_plugins_add_async (self->plugins, &(RtAddRequest){ "catalog", install->id }, progress_cb,
                        self->cancellable, installed_cb, install);
}

void
rt_browse_leave_for (RtBrowse *self, RtPlugin *plugin)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  gtk_widget_activate_action (GTK_WIDGET (parent), "win.show-item", "(ss)", rt_plugins_page.id,
                              rt_plugin_get_name (plugin));
  gtk_window_close (GTK_WINDOW (self));
}

static void
page_changed_cb (RtBrowse *self)
{
  if (!g_cancellable_is_cancelled (self->cancellable))
    gtk_widget_grab_focus (adw_view_stack_get_visible_child (self->stack));
}

static void
show_page_cb (GtkWidget *widget, const char *action, GVariant *page)
{
  adw_view_stack_set_visible_child_name (RT_BROWSE (widget)->stack,
                                         g_variant_get_string (page, NULL));
}

static void
loaded_cb (GObject *catalogs, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtBrowse) self = user_data;

  if (!rt_catalogs_run_finish (RT_CATALOGS (catalogs), result, NULL, NULL))
    return;
  rt_browse_results_attach (self->results, self);
  rt_browse_catalogs_attach (self->catalogs, self);
  page_changed_cb (self);
}

static void
rt_browse_finalize (GObject *object)
{
  g_object_unref (RT_BROWSE (object)->cancellable);
  g_hash_table_unref (RT_BROWSE (object)->installing);
  G_OBJECT_CLASS (rt_browse_parent_class)->finalize (object);
}

static void
rt_browse_class_init (RtBrowseClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_browse_finalize;
  install_changed_signal =
      rt_signal_new ("install-changed", G_TYPE_FROM_CLASS (klass), G_TYPE_NONE);
  g_type_ensure (rt_browse_results_get_type ());
  g_type_ensure (rt_browse_catalogs_get_type ());
  gtk_widget_class_install_action (widget_class, "browse.page", "s", show_page_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_BROWSE_UI ("browse"));
  gtk_widget_class_bind_template_child (widget_class, RtBrowse, stack);
  gtk_widget_class_bind_template_child (widget_class, RtBrowse, results);
  gtk_widget_class_bind_template_child (widget_class, RtBrowse, catalogs);
}

static void
rt_browse_init (RtBrowse *self)
{
  self->cancellable = g_cancellable_new ();
  self->installing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (page_changed_cb),
                            self);

  /* However it closes, nothing is installed behind the owner's back. */
  g_signal_connect_swapped (self, "unrealize", G_CALLBACK (g_cancellable_cancel),
                            self->cancellable);
}

void
rt_browse_show (GtkWidget *parent, RtPlugins *plugins)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (parent));
  RtBrowse *self = g_object_new (rt_browse_get_type (), "transient-for", root, NULL);

  self->plugins = plugins;
  rt_dialog_window_set_size (self, WIDTH, HEIGHT);
  gtk_window_present (GTK_WINDOW (self));
  rt_catalogs_run_async (rt_plugins_get_catalogs (plugins),
                         &(RtCatalogsRequest){ RT_CATALOGS_LOAD }, self->cancellable, loaded_cb,
                         g_object_ref (self));
}
