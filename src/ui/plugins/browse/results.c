/* Search and its results. A GtkListView would bind 200 rows at each key; this binds one page, and
 * adds another when the owner reaches its end. */
#include "ui/pages.h"
#include "ui/plugins/browse/browse.h"

#include <glib/gi18n.h>

#define PAGE 16

struct _RtBrowseResults
{
  GtkBox parent_instance;
  RtBrowse *browse;
  RtCatalogs *catalogs;
  GPtrArray *found;
  guint shown;
  gboolean filling; /* The list of categories. */
  GtkWidget *bar;
  GtkEditable *search;
  GtkDropDown *category;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkLabel *count;
  GtkWidget *more;
  GtkWidget *nothing;
  GtkWidget *welcome;
};

G_DEFINE_FINAL_TYPE (RtBrowseResults, rt_browse_results, GTK_TYPE_BOX)

/* Rows are used again, so typing builds none. */
static void
show_first (RtBrowseResults *self, guint count)
{
  GtkListBoxRow *row;

  self->shown = MIN (count, self->found->len);
  while ((row = gtk_list_box_get_row_at_index (self->list, (int) self->shown)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < self->shown; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, (int) i) == NULL)
        gtk_list_box_append (self->list, rt_browse_row_new (self->browse));
      rt_browse_row_set_entry (RT_BROWSE_ROW (gtk_list_box_get_row_at_index (self->list, (int) i)),
                               self->found->pdata[i]);
    }
  gtk_widget_set_visible (self->more, self->shown < self->found->len);
}

static void
more_cb (RtBrowseResults *self)
{
  guint next = self->shown;

  show_first (self, next + PAGE);
  if (next < self->shown)
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) next)));
}

static void
edge_reached_cb (RtBrowseResults *self, GtkPositionType edge)
{
  if (edge == GTK_POS_BOTTOM && self->found != NULL)
    show_first (self, self->shown + PAGE);
}

static const char *
get_category (RtBrowseResults *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->category);

  return item != NULL && gtk_drop_down_get_selected (self->category) > 0
             ? gtk_string_object_get_string (item)
             : NULL;
}

static void
search_cb (RtBrowseResults *self)
{
  GPtrArray *catalogs;
  g_autofree char *count = NULL;

  if (self->catalogs == NULL || self->filling)
    return;
  catalogs = rt_catalogs_get_list (self->catalogs);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  self->found =
      rt_search_entries (catalogs, gtk_editable_get_text (self->search), get_category (self));
  count =
      g_strdup_printf (ngettext ("%'u plugin", "%'u plugins", self->found->len), self->found->len);
  gtk_label_set_label (self->count, count);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  show_first (self, PAGE);
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), self->found->len > 0);
  gtk_widget_set_visible (self->nothing, self->found->len == 0 && catalogs->len > 0);
  gtk_widget_set_visible (self->welcome, catalogs->len == 0);
  gtk_widget_set_visible (self->bar, catalogs->len > 0);
}

static void
catalogs_changed_cb (RtBrowseResults *self)
{
  g_auto (GStrv) categories = rt_search_list_categories (rt_catalogs_get_list (self->catalogs));
  g_autoptr (GtkStringList) choices = gtk_string_list_new ((const char *[]){ _ ("All"), NULL });
  g_autofree char *chosen = g_strdup (get_category (self));

  self->filling = TRUE;
  gtk_string_list_splice (choices, 1, 0, (const char *const *) categories);
  gtk_drop_down_set_model (self->category, G_LIST_MODEL (choices));
  for (guint i = 0; categories[i] != NULL; i++)
    if (g_strcmp0 (categories[i], chosen) == 0)
      gtk_drop_down_set_selected (self->category, i + 1);
  gtk_widget_set_visible (GTK_WIDGET (self->category), categories[0] != NULL);
  self->filling = FALSE;
  search_cb (self);
}

static void
row_activated_cb (GtkListBox *list, RtBrowseRow *row)
{
  rt_browse_row_show_more (row);
}

static void
stop_search_cb (RtBrowseResults *self)
{
  if (*gtk_editable_get_text (self->search) != '\0')
    gtk_editable_set_text (self->search, "");
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "window.close", NULL);
}

static gboolean
rt_browse_results_grab_focus (GtkWidget *widget)
{
  RtBrowseResults *self = RT_BROWSE_RESULTS (widget);

  return gtk_widget_get_visible (self->bar) ? gtk_widget_grab_focus (GTK_WIDGET (self->search))
                                            : gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
rt_browse_results_dispose (GObject *object)
{
  RtBrowseResults *self = RT_BROWSE_RESULTS (object);

  self->catalogs = NULL;
  g_clear_pointer (&self->found, g_ptr_array_unref);
  G_OBJECT_CLASS (rt_browse_results_parent_class)->dispose (object);
}

static void
rt_browse_results_class_init (RtBrowseResultsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_browse_results_dispose;
  widget_class->grab_focus = rt_browse_results_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, RT_BROWSE_UI ("results"));
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, bar);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, search);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, category);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, list);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, count);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, more);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, nothing);
  gtk_widget_class_bind_template_child (widget_class, RtBrowseResults, welcome);
  gtk_widget_class_bind_template_callback (widget_class, search_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, more_cb);
  gtk_widget_class_bind_template_callback (widget_class, edge_reached_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
rt_browse_results_init (RtBrowseResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rt_browse_results_attach (RtBrowseResults *self, RtBrowse *browse)
{
  self->browse = browse;
  self->catalogs = rt_plugins_get_catalogs (rt_browse_get_plugins (browse));
  g_signal_connect_object (self->catalogs, "changed", G_CALLBACK (catalogs_changed_cb), self,
                           G_CONNECT_SWAPPED);
  catalogs_changed_cb (self);
}
