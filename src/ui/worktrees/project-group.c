#include "ui/worktrees/project-group.h"

#include "base/paths.h"
#include "base/text.h"
#include "git/worktree-list.h"
#include "projects/place.h"
#include "ui/budget/row.h"
#include "ui/worktrees/worktree-row.h"

#include <glib/gi18n.h>

struct _RtProjectGroup
{
  GtkBox parent_instance;
  RtProject *project;
  RtWorktreeList *list;
  GCancellable *cancellable;
  gboolean outside_git;
  GtkLabel *name;
  GtkLabel *path;
  GtkListBox *rows;
  GtkLabel *placeholder;
  GtkWidget *tools;
};

G_DEFINE_FINAL_TYPE (RtProjectGroup, rt_project_group, GTK_TYPE_BOX)

static void
update (RtProjectGroup *self)
{
  g_autofree char *error = rt_text_reveal (rt_worktree_list_get_error (self->list));
  const char *text = _ ("No worktrees yet. Each new task gets its own.");

  if (self->outside_git)
    text = _ ("This folder is not a git repository");
  else if (*error != '\0')
    text = error;
  else if (!rt_worktree_list_is_loaded (self->list))
    text = _ ("Loading…");
  gtk_label_set_text (self->placeholder, text);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder),
                          g_list_model_get_n_items (G_LIST_MODEL (self->list)) == 0);
  gtk_widget_set_visible (self->tools, !self->outside_git);
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RtPlace) place = rt_place_inspect_finish (result, NULL);
  RtProjectGroup *self = data;

  if (place == NULL)
    return;
  self->outside_git = place->checkout == NULL;
  update (self);
}

static void
review (RtProjectGroup *self, const char *folder)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "page.review", "(^ay^ay)",
                              rt_project_get_path (self->project), folder);
}

static void
review_cb (RtProjectGroup *self)
{
  review (self, rt_project_get_path (self->project));
}

static void
row_activated_cb (RtProjectGroup *self, GtkListBoxRow *row)
{
  g_autoptr (RtWorktree) worktree =
      g_list_model_get_item (G_LIST_MODEL (self->list), gtk_list_box_row_get_index (row));

  review (self, rt_worktree_get_info (worktree)->path);
}

static GtkWidget *
create_row (gpointer worktree, gpointer engine)
{
  return rt_worktree_row_new (engine, worktree);
}

static void
rt_project_group_dispose (GObject *object)
{
  RtProjectGroup *self = RT_PROJECT_GROUP (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->project);
  G_OBJECT_CLASS (rt_project_group_parent_class)->dispose (object);
}

static void
rt_project_group_class_init (RtProjectGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_project_group_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/project-group.ui");
  gtk_widget_class_bind_template_child (widget_class, RtProjectGroup, name);
  gtk_widget_class_bind_template_child (widget_class, RtProjectGroup, path);
  gtk_widget_class_bind_template_child (widget_class, RtProjectGroup, rows);
  gtk_widget_class_bind_template_child (widget_class, RtProjectGroup, placeholder);
  gtk_widget_class_bind_template_child (widget_class, RtProjectGroup, tools);
  gtk_widget_class_bind_template_callback (widget_class, review_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
rt_project_group_init (RtProjectGroup *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_project_group_new (RtEngine *engine, RtProject *project)
{
  RtProjectGroup *self = g_object_new (RT_TYPE_PROJECT_GROUP, NULL);
  const char *path = rt_project_get_path (project);
  g_autofree char *short_path = rt_path_abbreviate (path);
  g_autofree char *shown_path = rt_text_reveal_line (short_path);
  g_autofree char *name = rt_text_reveal_line (rt_project_get_name (project));
  GtkWidget *budget = rt_budget_row_new (project);

  self->project = g_object_ref (project);
  self->list = rt_worktrees_get_list (rt_engine_get_worktrees (engine), path);
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->path, shown_path);
  gtk_list_box_bind_model (self->rows, G_LIST_MODEL (self->list), create_row, engine, NULL);
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  gtk_list_box_insert (GTK_LIST_BOX (self->tools), budget, 1);
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (rt_budget_row_refresh), budget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "map", G_CALLBACK (rt_worktree_list_watch), self->list,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "unmap", G_CALLBACK (rt_worktree_list_unwatch), self->list,
                           G_CONNECT_SWAPPED);
  rt_place_inspect_async (path, self->cancellable, inspected_cb, self);
  update (self);
  return GTK_WIDGET (self);
}

void
rt_project_group_refresh (RtProjectGroup *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    rt_worktree_list_refresh_async (self->list, NULL, NULL);
}
