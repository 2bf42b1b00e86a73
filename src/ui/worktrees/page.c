/* The Worktrees page: every project's worktrees, or the review of one checkout. */
#include "ui/pages.h"
#include "ui/worktrees/project-group.h"
#include "ui/worktrees/review-view.h"

#include <glib/gi18n.h>

#define RT_TYPE_WORKTREES_PAGE (rt_worktrees_page_get_type ())
G_DECLARE_FINAL_TYPE (RtWorktreesPage, rt_worktrees_page, RT, WORKTREES_PAGE, AdwBin)

struct _RtWorktreesPage
{
  AdwBin parent_instance;
  RtEngine *engine;
  GtkStack *stack;
  GtkWidget *overview;
  GtkWidget *empty;
  GtkWidget *scroller;
  GtkBox *groups;
  GtkWidget *review;
  GtkWidget *opener; /* Weak: what had the keyboard before the review. */
};

G_DEFINE_FINAL_TYPE (RtWorktreesPage, rt_worktrees_page, ADW_TYPE_BIN)

static void
close_review (RtWorktreesPage *self)
{
  if (self->review == NULL)
    return;
  gtk_widget_show (self->overview);
  gtk_stack_set_visible_child (self->stack, self->overview);
  gtk_stack_remove (self->stack, g_steal_pointer (&self->review));
  if (self->opener != NULL && gtk_widget_get_mapped (self->opener))
    gtk_widget_grab_focus (self->opener);
}

static void
open_review (RtWorktreesPage *self, const char *project, const char *folder)
{
  GtkWidget *previous = self->review;

  g_set_weak_pointer (&self->opener, gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
  self->review = rt_review_view_new (self->engine, project, folder);
  g_signal_connect_swapped (self->review, "closed", G_CALLBACK (close_review), self);
  gtk_stack_add_child (self->stack, self->review);
  gtk_stack_set_visible_child (self->stack, self->review);
  gtk_widget_hide (self->overview);
  if (previous != NULL)
    gtk_stack_remove (self->stack, previous);
}

static void
review_cb (GtkWidget *page, const char *name, GVariant *paths)
{
  const char *project;
  const char *folder;

  g_variant_get (paths, "(^&ay^&ay)", &project, &folder);
  open_review (RT_WORKTREES_PAGE (page), project, folder);
}

static void
refresh (RtWorktreesPage *self)
{
  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->groups)); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    rt_project_group_refresh (RT_PROJECT_GROUP (group));
  if (self->review != NULL)
    rt_review_view_refresh (RT_REVIEW_VIEW (self->review));
}

static void
refresh_cb (GtkWidget *page, const char *name, GVariant *parameter)
{
  refresh (RT_WORKTREES_PAGE (page));
}

/* The owner may be back from an editor or a terminal. */
static void
active_cb (RtWorktreesPage *self, GParamSpec *pspec, GtkWindow *window)
{
  if (gtk_window_is_active (window))
    refresh (self);
}

static void
projects_changed_cb (RtWorktreesPage *self, guint position, guint removed, guint added,
                     GListModel *projects)
{
  GtkWidget *next = gtk_widget_get_first_child (GTK_WIDGET (self->groups));
  GtkWidget *before = NULL;

  for (guint i = 0; i < position + removed; i++)
    {
      GtkWidget *group = next;

      next = gtk_widget_get_next_sibling (group);
      if (i < position)
        before = group;
      else
        gtk_box_remove (self->groups, group);
    }
  for (guint i = added; i > 0; i--)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, position + i - 1);

      gtk_box_insert_child_after (self->groups, rt_project_group_new (self->engine, project),
                                  before);
    }
  gtk_widget_set_visible (self->empty, g_list_model_get_n_items (projects) == 0);
  gtk_widget_set_visible (self->scroller, g_list_model_get_n_items (projects) > 0);
}

static void
rt_worktrees_page_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rt_worktrees_page_parent_class)->root (widget);
  g_signal_connect_object (gtk_widget_get_root (widget), "notify::is-active",
                           G_CALLBACK (active_cb), widget, G_CONNECT_SWAPPED);
}

static void
rt_worktrees_page_dispose (GObject *object)
{
  g_clear_weak_pointer (&RT_WORKTREES_PAGE (object)->opener);
  G_OBJECT_CLASS (rt_worktrees_page_parent_class)->dispose (object);
}

static void
rt_worktrees_page_class_init (RtWorktreesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_worktrees_page_dispose;
  widget_class->root = rt_worktrees_page_root;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/worktrees/page.ui");
  gtk_widget_class_bind_template_child (widget_class, RtWorktreesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreesPage, overview);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreesPage, empty);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreesPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreesPage, groups);
  gtk_widget_class_install_action (widget_class, "page.review", "(ayay)", review_cb);
  gtk_widget_class_install_action (widget_class, "page.refresh", NULL, refresh_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F5, 0, "page.refresh", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_r, GDK_CONTROL_MASK, "page.refresh",
                                       NULL);
}

static void
rt_worktrees_page_init (RtWorktreesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static GtkWidget *
create (RtEngine *engine)
{
  RtWorktreesPage *self = g_object_new (RT_TYPE_WORKTREES_PAGE, NULL);
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (engine));

  self->engine = engine;
  g_signal_connect_object (projects, "items-changed", G_CALLBACK (projects_changed_cb), self,
                           G_CONNECT_SWAPPED);
  projects_changed_cb (self, 0, 0, g_list_model_get_n_items (projects), projects);
  return GTK_WIDGET (self);
}

static void
back_to_agent_cb (RtWorktreesPage *self, GObject *review)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-agent", "s",
                              g_object_get_data (review, "agent"));
}

/* Reviews the work of the agent with that id. Back leads to the agent. */
static void
show (GtkWidget *page, const char *id)
{
  RtWorktreesPage *self = RT_WORKTREES_PAGE (page);
  RtAgent *agent = rt_agents_lookup (rt_engine_get_agents (self->engine), id);

  if (agent == NULL)
    return;
  open_review (self, rt_agent_get_project_path (agent), rt_agent_get_cwd (agent));
  g_object_set_data_full (G_OBJECT (self->review), "agent", g_strdup (id), g_free);
  g_signal_connect_swapped (self->review, "closed", G_CALLBACK (back_to_agent_cb), self);
}

const RtPage rt_worktrees_page = {
  .id = "worktrees",
  .title = N_ ("Worktrees"),
  .icon = "rt-worktrees-symbolic",
  .create = create,
  .show = show,
};
