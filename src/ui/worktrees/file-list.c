#include "ui/worktrees/file-list.h"

#include "base/object.h"
#include "ui/pages.h"
#include "ui/worktrees/file-row.h"
#include "ui/worktrees/line-counts.h"

#include <glib/gi18n.h>

/* A GtkListView makes some 200 rows at once however few it shows, which would stall the window. So
 * it is given a screenful first, and then a few more at a time until it has all that it makes. A
 * list that gets longer later grows in the same way. */
#define MORE_ROWS 12
#define ALL_ROWS 216

struct _RtFileList
{
  GtkBox parent_instance;
  RtComments *comments;
  GListStore *changes; /* These three belong to the view. */
  GtkSliceListModel *slice;
  GtkSingleSelection *selection;
  guint grow_id;
  gboolean updating;
  GtkLabel *total;
  RtLineCounts *counts;
  GtkListView *view;
};

G_DEFINE_FINAL_TYPE (RtFileList, rt_file_list, GTK_TYPE_BOX)

static gboolean
grow_cb (gpointer data)
{
  RtFileList *self = data;
  guint size = gtk_slice_list_model_get_size (self->slice);

  if (size >= g_list_model_get_n_items (G_LIST_MODEL (self->changes)))
    {
      self->grow_id = 0;
      return G_SOURCE_REMOVE;
    }
  gtk_slice_list_model_set_size (self->slice, size < ALL_ROWS ? size + MORE_ROWS : G_MAXINT);
  return G_SOURCE_CONTINUE;
}

static gboolean
frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RtFileList *self = RT_FILE_LIST (widget);

  /* At G_PRIORITY_LOW it would share its turns with GtkSourceView's colouring. */
  if (self->grow_id == 0)
    self->grow_id = g_idle_add_full (G_PRIORITY_LOW - 1, grow_cb, self, NULL);
  return G_SOURCE_REMOVE;
}

static void
select_row (RtFileList *self, guint position)
{
  if (position >= gtk_slice_list_model_get_size (self->slice))
    gtk_slice_list_model_set_size (self->slice, position + 1);
  gtk_single_selection_set_selected (self->selection, position);
}

static gboolean
looks_the_same (RtChange *a, RtChange *b)
{
  return a->kind == b->kind && a->added == b->added && a->removed == b->removed
         && g_strcmp0 (a->old_path, b->old_path) == 0;
}

/* Both lists are by path. Rows that have not changed are left alone. */
static void
merge_changes (GListStore *store, GListModel *review)
{
  guint count = g_list_model_get_n_items (review);

  for (guint i = 0; i < count;)
    {
      g_autoptr (RtChange) shown = g_list_model_get_item (G_LIST_MODEL (store), i);
      g_autoptr (RtChange) change = g_list_model_get_item (review, i);
      int order = shown != NULL ? strcmp (shown->path, change->path) : 1;

      if (order < 0)
        g_list_store_remove (store, i);
      else if (order > 0 || !looks_the_same (shown, change))
        g_list_store_splice (store, i++, order == 0, (gpointer *) &change, 1);
      else
        i++;
    }
  g_list_store_splice (store, count, g_list_model_get_n_items (G_LIST_MODEL (store)) - count, NULL,
                       0);
}

static void
selection_cb (RtFileList *self)
{
  if (!self->updating)
    g_signal_emit_by_name (self, "selected");
}

static void
activate_cb (RtFileList *self, guint position)
{
  rt_file_list_select (self, position);
  g_signal_emit_by_name (self, "activated");
}

/* The view's own single-click mode would select whatever the pointer passes over. */
static void
clicked_cb (GtkGesture *click, int presses, double x, double y, GtkListItem *item)
{
  gtk_widget_activate_action (gtk_list_item_get_child (item), "list.activate-item", "u",
                              gtk_list_item_get_position (item));
}

static void
setup_cb (RtFileList *self, GtkListItem *item)
{
  GtkWidget *row = rt_file_row_new (self->comments);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "released", G_CALLBACK (clicked_cb), item, 0);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  rt_file_row_set_change (RT_FILE_ROW (gtk_list_item_get_child (item)),
                          gtk_list_item_get_item (item));
}

static void
rt_file_list_dispose (GObject *object)
{
  RtFileList *self = RT_FILE_LIST (object);

  self->updating = TRUE;
  g_clear_handle_id (&self->grow_id, g_source_remove);
  G_OBJECT_CLASS (rt_file_list_parent_class)->dispose (object);
}

static void
rt_file_list_class_init (RtFileListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_file_list_dispose;
  rt_signal_new ("selected", RT_TYPE_FILE_LIST, G_TYPE_NONE);
  rt_signal_new ("activated", RT_TYPE_FILE_LIST, G_TYPE_NONE);
  g_type_ensure (RT_TYPE_LINE_COUNTS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/file-list.ui");
  gtk_widget_class_bind_template_child (widget_class, RtFileList, total);
  gtk_widget_class_bind_template_child (widget_class, RtFileList, counts);
  gtk_widget_class_bind_template_child (widget_class, RtFileList, view);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
rt_file_list_init (RtFileList *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->changes = g_list_store_new (RT_TYPE_CHANGE);
  self->slice = gtk_slice_list_model_new (G_LIST_MODEL (self->changes), 0, RT_CHANGES_SCREENFUL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->slice));
  g_signal_connect_swapped (self->selection, "notify::selected", G_CALLBACK (selection_cb), self);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), self);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  g_object_set (self->view, "factory", factory, "model", self->selection, NULL);
  g_object_unref (self->selection);
}

void
rt_file_list_set_review (RtFileList *self, RtCodeReview *review, RtComments *comments)
{
  RtChange *selected = gtk_single_selection_get_selected_item (self->selection);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (review));
  g_autofree char *total =
      g_strdup_printf (ngettext ("%'u Changed File", "%'u Changed Files", count), count);
  guint position;
  gboolean stays =
      selected != NULL && rt_code_review_find (review, selected->path, &position, NULL);

  self->updating = TRUE;
  self->comments = comments;
  merge_changes (self->changes, G_LIST_MODEL (review));
  if (stays)
    select_row (self, position);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), frame_cb, NULL, NULL);
  self->updating = FALSE;
  gtk_label_set_text (self->total,
                      rt_code_review_is_partial (review) ? _ ("Changed Files") : total);
  gtk_widget_set_visible (GTK_WIDGET (self->counts), !rt_code_review_is_partial (review));
  rt_line_counts_set (self->counts, rt_code_review_get_added (review),
                      rt_code_review_get_removed (review));
}

guint
rt_file_list_get_selected (RtFileList *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

void
rt_file_list_select (RtFileList *self, guint position)
{
  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->changes)))
    return;
  select_row (self, position);
  gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}
