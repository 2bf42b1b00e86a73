#include "ui/worktrees/checkout-actions.h"

#include "base/text.h"
#include "git/open.h"
#include "ui/pages.h"
#include "ui/widgets/toast.h"
#include "ui/worktrees/landing.h"

#include <glib/gi18n.h>

struct _RtCheckoutActions
{
  GObject parent_instance;
  RtEngine *engine;
  GtkWidget *widget; /* Weak, as is the spinner. */
  GtkWidget *spinner;
  GSimpleActionGroup *group;
  char *path;
  RtWorktree *worktree;
  guint running;
};

G_DEFINE_FINAL_TYPE (RtCheckoutActions, rt_checkout_actions, G_TYPE_OBJECT)

static const char *const landing_names[] = {
  [RT_WORKTREE_COMMIT] = "commit",       [RT_WORKTREE_MERGE] = "merge",
  [RT_WORKTREE_SQUASH] = "squash",       [RT_WORKTREE_UPDATE] = "update",
  [RT_WORKTREE_PUSH] = "push",           [RT_WORKTREE_PULL_REQUEST] = "pull-request",
  [RT_WORKTREE_HAND_OVER] = "hand-over", [RT_WORKTREE_REMOVE] = "remove",
};

static const char *const open_names[] = {
  [RT_OPEN_TERMINAL] = "open-terminal",
  [RT_OPEN_EDITOR] = "open-editor",
  [RT_OPEN_FILES] = "open-files",
};

/* Whether it is worth offering. The engine decides whether it may happen. */
static gboolean
is_offered (RtWorktreeAction action, const RtWorktreeInfo *info)
{
  if (info == NULL)
    return action == RT_WORKTREE_COMMIT;
  if (info->missing)
    return action == RT_WORKTREE_REMOVE;

  switch (action)
    {
    case RT_WORKTREE_MERGE:
    case RT_WORKTREE_SQUASH:
    case RT_WORKTREE_UPDATE:
      return info->base != NULL;
    case RT_WORKTREE_PULL_REQUEST:
      return rt_worktrees_can_open_pull_request ();
    case RT_WORKTREE_HAND_OVER:
      return info->base_conflicts->len > 0;
    default:
      return TRUE;
    }
}

static void
enable (RtCheckoutActions *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->group), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled && self->path != NULL);
}

static void
update (RtCheckoutActions *self)
{
  const RtWorktreeInfo *info = self->worktree ? rt_worktree_get_info (self->worktree) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (landing_names); i++)
    enable (self, landing_names[i],
            self->spinner != NULL && self->running == 0 && is_offered (i, info));
  for (guint i = 0; i < G_N_ELEMENTS (open_names); i++)
    enable (self, open_names[i], info == NULL || !info->missing);
  if (self->spinner != NULL)
    gtk_widget_set_visible (self->spinner, self->running > 0);
}

static void
progress_cb (GObject *object, gboolean running)
{
  RtCheckoutActions *self = RT_CHECKOUT_ACTIONS (object);

  self->running += running ? 1 : -1;
  update (self);
}

static guint
get_number (GObject *action)
{
  return GPOINTER_TO_UINT (g_object_get_data (action, "number"));
}

static void
land_cb (GObject *action, GVariant *parameter, RtCheckoutActions *self)
{
  rt_landing_begin (self->widget, rt_engine_get_worktrees (self->engine), self->path,
                    self->worktree, get_number (action), progress_cb, G_OBJECT (self));
}

static void
open_cb (GObject *action, GVariant *parameter, RtCheckoutActions *self)
{
  g_autoptr (GError) error = NULL;

  if (!rt_open_folder (rt_engine_get_settings (self->engine), self->path, get_number (action),
                       &error))
    rt_show_error (self->widget, _ ("Cannot Open the Folder"), error);
}

static void
add_actions (RtCheckoutActions *self, const char *const *names, guint count, GCallback callback)
{
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (names[i], NULL);

      g_object_set_data (G_OBJECT (action), "number", GUINT_TO_POINTER (i));
      g_signal_connect_object (action, "activate", callback, self, 0);
      g_action_map_add_action (G_ACTION_MAP (self->group), G_ACTION (action));
    }
}

/* On first use, since a page has a menu on every row. */
static void
create_menu_cb (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GtkBuilder) builder = NULL;

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;
  builder = gtk_builder_new_from_resource (RT_RESOURCES "/worktrees/menus.ui");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
}

static void
rt_checkout_actions_finalize (GObject *object)
{
  RtCheckoutActions *self = RT_CHECKOUT_ACTIONS (object);

  g_clear_weak_pointer (&self->widget);
  g_clear_weak_pointer (&self->spinner);
  g_clear_object (&self->group);
  g_clear_object (&self->worktree);
  g_free (self->path);
  G_OBJECT_CLASS (rt_checkout_actions_parent_class)->finalize (object);
}

static void
rt_checkout_actions_class_init (RtCheckoutActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_checkout_actions_finalize;
}

static void
rt_checkout_actions_init (RtCheckoutActions *self)
{
  self->group = g_simple_action_group_new ();
  add_actions (self, landing_names, G_N_ELEMENTS (landing_names), G_CALLBACK (land_cb));
  add_actions (self, open_names, G_N_ELEMENTS (open_names), G_CALLBACK (open_cb));
}

RtCheckoutActions *
rt_checkout_actions_new (RtEngine *engine, GtkWidget *widget, GtkMenuButton *button,
                         GtkWidget *spinner)
{
  RtCheckoutActions *self = g_object_new (RT_TYPE_CHECKOUT_ACTIONS, NULL);

  self->engine = engine;
  g_set_weak_pointer (&self->widget, widget);
  g_set_weak_pointer (&self->spinner, spinner);
  update (self);
  gtk_widget_insert_action_group (widget, "checkout", G_ACTION_GROUP (self->group));
  if (button != NULL)
    gtk_menu_button_set_create_popup_func (button, create_menu_cb, NULL, NULL);
  return self;
}

void
rt_checkout_actions_set_checkout (RtCheckoutActions *self, const char *path, RtWorktree *worktree)
{
  rt_text_set (&self->path, path);
  g_set_object (&self->worktree, worktree);
  update (self);
}
