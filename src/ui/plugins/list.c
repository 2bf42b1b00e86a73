#include "ui/plugins/list.h"

#include "ui/plugins/row.h"

#include <glib/gi18n.h>

#define ROWS_PER_FRAME 6
#define BINDING_KEY "rt-plugin-list"

typedef struct
{
  GListModel *plugins;
  GHashTable *rows; /* By their RtPlugin. */
  guint tick_id;
} Binding;

static const char *const headings[] = {
  [RT_PLUGIN_GROUP_NEEDS_YOU] = N_ ("Needs You"),
  [RT_PLUGIN_GROUP_ON] = N_ ("On"),
  [RT_PLUGIN_GROUP_OFF] = N_ ("Off"),
};

static void
binding_free (gpointer data)
{
  g_autofree Binding *binding = data;

  g_hash_table_unref (binding->rows);
}

static RtPluginGroup
group_of (GtkListBoxRow *row)
{
  return rt_plugin_row_get_group (RT_PLUGIN_ROW (row));
}

static const char *
name_of (GtkListBoxRow *row)
{
  return rt_plugin_get_name (rt_plugin_row_get_plugin (RT_PLUGIN_ROW (row)));
}

static int
compare_rows (GtkListBoxRow *a, GtkListBoxRow *b, gpointer user_data)
{
  int order = (int) group_of (a) - (int) group_of (b);

  return order != 0 ? order : strcmp (name_of (a), name_of (b));
}

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  GtkWidget *heading = gtk_list_box_row_get_header (row);

  if (before != NULL && group_of (before) == group_of (row))
    heading = NULL;
  else if (heading == NULL)
    heading = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                            (const char *[]){ "plugin-heading", "heading", NULL }, NULL);
  if (heading != NULL)
    gtk_label_set_label (GTK_LABEL (heading), _ (headings[group_of (row)]));
  if (heading != gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (row, heading);
}

GtkListBoxRow *
rt_plugin_list_ensure_row (GtkListBox *list, RtPlugin *plugin)
{
  Binding *binding = g_object_get_data (G_OBJECT (list), BINDING_KEY);
  GtkWidget *row = g_hash_table_lookup (binding->rows, plugin);

  if (row == NULL)
    {
      row = rt_plugin_row_new (plugin);
      g_hash_table_insert (binding->rows, plugin, row);
      gtk_list_box_append (list, row);
    }
  return GTK_LIST_BOX_ROW (row);
}

static gboolean
fill_cb (GtkWidget *list, GdkFrameClock *clock, gpointer user_data)
{
  Binding *binding = user_data;
  guint enough = g_hash_table_size (binding->rows) + ROWS_PER_FRAME;
  GtkListBoxRow *first = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), 0);

  /* Its detail is a frame's work. */
  if (first != NULL && gtk_list_box_get_selected_row (GTK_LIST_BOX (list)) == NULL)
    {
      gtk_list_box_select_row (GTK_LIST_BOX (list), first);
      return G_SOURCE_CONTINUE;
    }
  for (guint group = 0; group < G_N_ELEMENTS (headings); group++)
    for (guint i = 0; i < g_list_model_get_n_items (binding->plugins); i++)
      {
        g_autoptr (RtPlugin) plugin = g_list_model_get_item (binding->plugins, i);

        if (rt_plugin_get_group (plugin) == group)
          rt_plugin_list_ensure_row (GTK_LIST_BOX (list), plugin);
        if (g_hash_table_size (binding->rows) == enough)
          return G_SOURCE_CONTINUE;
      }
  if (first == NULL && g_hash_table_size (binding->rows) > 0)
    return G_SOURCE_CONTINUE;
  binding->tick_id = 0;
  return G_SOURCE_REMOVE;
}

static void
drop_removed (GtkListBox *list, Binding *binding)
{
  g_autoptr (GList) shown = g_hash_table_get_keys (binding->rows);

  for (GList *link = shown; link != NULL; link = link->next)
    if (rt_plugins_find (RT_PLUGINS (binding->plugins), rt_plugin_get_name (link->data), NULL)
        != link->data)
      {
        GtkWidget *row = g_hash_table_lookup (binding->rows, link->data);

        g_hash_table_remove (binding->rows, link->data);
        gtk_list_box_remove (list, row);
      }
}

static void
items_changed_cb (GtkListBox *list, guint position, guint removed, guint added)
{
  Binding *binding = g_object_get_data (G_OBJECT (list), BINDING_KEY);

  if (removed > 0)
    drop_removed (list, binding);
  if (binding->tick_id == 0)
    binding->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (list), fill_cb, binding, NULL);
}

void
rt_plugin_list_bind (GtkListBox *list, RtPlugins *plugins)
{
  Binding *binding = g_new0 (Binding, 1);

  binding->plugins = G_LIST_MODEL (plugins);
  binding->rows = g_hash_table_new (NULL, NULL);
  g_object_set_data_full (G_OBJECT (list), BINDING_KEY, binding, binding_free);
  gtk_list_box_set_sort_func (list, compare_rows, NULL, NULL);
  gtk_list_box_set_header_func (list, update_heading, NULL, NULL);
  g_signal_connect_object (plugins, "items-changed", G_CALLBACK (items_changed_cb), list,
                           G_CONNECT_SWAPPED);
  items_changed_cb (list, 0, 0, g_list_model_get_n_items (binding->plugins));
}
