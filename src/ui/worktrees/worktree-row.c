#include "ui/worktrees/worktree-row.h"

#include "base/paths.h"
#include "ui/worktrees/checkout-actions.h"
#include "ui/worktrees/line-counts.h"

#include <glib/gi18n.h>

#define MAX_AGENTS 3

struct _RtWorktreeRow
{
  GtkListBoxRow parent_instance;
  RtEngine *engine;
  RtWorktree *worktree;
  RtCheckoutActions *actions;
  GtkLabel *title;
  RtLineCounts *counts;
  GtkLabel *status;
  GtkWidget *conflict;
  GtkLabel *conflict_label;
  GtkWidget *agents;
  GtkWidget *spinner;
  GtkMenuButton *menu;
  GtkWidget *arrow;
};

G_DEFINE_FINAL_TYPE (RtWorktreeRow, rt_worktree_row, GTK_TYPE_LIST_BOX_ROW)

static GtkWidget *
add_chip (RtWorktreeRow *self)
{
  const char *classes[] = { "agent-chip", NULL };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", box, "halign", GTK_ALIGN_START,
                                  "css-classes", classes, NULL);

  gtk_box_append (GTK_BOX (box), gtk_image_new ());
  gtk_widget_add_css_class (gtk_widget_get_first_child (box), "state");
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (self->agents), chip);
  return chip;
}

static void
fill_chip (GtkWidget *chip, RtAgent *agent)
{
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (chip));
  g_autofree char *status = rt_agent_dup_status_line (agent);
  g_autofree char *icon = g_strdup_printf ("rt-%s-symbolic", rt_agent_get_state (agent));

  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_widget_get_first_child (box)), icon);
  gtk_widget_set_css_classes (box, (const char *[]){ rt_agent_get_state (agent), NULL });
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), rt_agent_get_title (agent));
  gtk_widget_set_tooltip_text (chip, status);
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  rt_agent_get_title (agent), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  status, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "s", rt_agent_get_id (agent));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), "win.show-agent");
}

/* The buttons are kept, so that one that has the keyboard keeps it. */
static void
update_agents (RtWorktreeRow *self)
{
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (
      rt_engine_get_worktrees (self->engine), rt_worktree_get_info (self->worktree)->path);
  GtkWidget *chip = gtk_widget_get_first_child (self->agents);

  for (guint i = 0; i < MAX_AGENTS && (chip != NULL || i < agents->len); i++)
    {
      if (chip == NULL)
        chip = add_chip (self);
      if (i < agents->len)
        fill_chip (chip, agents->pdata[i]);
      gtk_widget_set_visible (chip, i < agents->len);
      chip = gtk_widget_get_next_sibling (chip);
    }
  gtk_widget_set_visible (self->agents, agents->len > 0);
}

static void
agent_changed_cb (RtWorktreeRow *self, RtAgent *agent)
{
  if (rt_path_is_within (rt_agent_get_cwd (agent), rt_worktree_get_info (self->worktree)->path))
    update_agents (self);
}

static void
update (RtWorktreeRow *self)
{
  const RtWorktreeInfo *info = rt_worktree_get_info (self->worktree);
  g_autofree char *title = rt_worktree_dup_title (self->worktree);
  g_autofree char *state = rt_worktree_dup_status_line (self->worktree);
  g_autofree char *maker = rt_worktree_dup_maker_line (self->worktree);
  g_autofree char *conflict = rt_worktree_dup_conflict_line (self->worktree);
  g_autofree char *status = g_strjoin (" · ", state, maker, NULL);
  g_autofree char *description = g_strjoin (". ", status, conflict, NULL);
  g_autofree char *menu_label = g_strdup_printf (_ ("Actions for %s"), title);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->status, status);
  gtk_label_set_text (self->conflict_label, conflict != NULL ? conflict : "");
  gtk_widget_set_visible (self->conflict, conflict != NULL);
  rt_line_counts_set (self->counts, info->added, info->removed);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self), !info->missing);
  gtk_widget_set_opacity (self->arrow, info->missing ? 0 : 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->menu), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  menu_label, -1);
  rt_checkout_actions_set_checkout (self->actions, info->path, self->worktree);
}

static void
rt_worktree_row_dispose (GObject *object)
{
  RtWorktreeRow *self = RT_WORKTREE_ROW (object);

  g_clear_object (&self->actions);
  g_clear_object (&self->worktree);
  G_OBJECT_CLASS (rt_worktree_row_parent_class)->dispose (object);
}

static void
rt_worktree_row_class_init (RtWorktreeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_worktree_row_dispose;
  g_type_ensure (RT_TYPE_LINE_COUNTS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/worktree-row.ui");
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, title);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, counts);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, status);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, conflict);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, conflict_label);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, agents);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, menu);
  gtk_widget_class_bind_template_child (widget_class, RtWorktreeRow, arrow);
}

static void
rt_worktree_row_init (RtWorktreeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_worktree_row_new (RtEngine *engine, RtWorktree *worktree)
{
  RtWorktreeRow *self = g_object_new (RT_TYPE_WORKTREE_ROW, NULL);
  RtAgents *agents = rt_engine_get_agents (engine);

  self->engine = engine;
  self->worktree = g_object_ref (worktree);
  self->actions = rt_checkout_actions_new (engine, GTK_WIDGET (self), self->menu, self->spinner);
  g_signal_connect_object (worktree, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "loaded", G_CALLBACK (update_agents), self, G_CONNECT_SWAPPED);
  update (self);
  update_agents (self);
  return GTK_WIDGET (self);
}
