#include "ui/worktrees/review-header.h"

#include "base/text.h"
#include "ui/worktrees/checkout-actions.h"

#include <glib/gi18n.h>

#define FLAGS_SHOWN 3
#define FLAG_CHARS 200

struct _RtReviewHeader
{
  GtkBox parent_instance;
  RtCheckoutActions *actions;
  GObject *bar;
  GtkMenuButton *menu;
  GtkWidget *next_step_bin;
  GtkWidget *next_step;
  GtkWidget *spinner;
  GtkWidget *conflict;
  GtkLabel *conflict_label;
  GtkWidget *hand_over;
  GtkWidget *flags;
  GtkLabel *flags_label;
};

G_DEFINE_FINAL_TYPE (RtReviewHeader, rt_review_header, GTK_TYPE_BOX)

static void
offer (RtReviewHeader *self, const char *label, const char *action)
{
  g_object_set (self->next_step, "label", label, "action-name", action, "visible", TRUE, NULL);
}

static void
show_worktree (RtReviewHeader *self, RtWorktree *worktree)
{
  const RtWorktreeInfo *info = rt_worktree_get_info (worktree);
  g_autofree char *title = rt_worktree_dup_title (worktree);
  g_autofree char *status = rt_worktree_dup_status_line (worktree);
  g_autofree char *conflict = rt_worktree_dup_conflict_line (worktree);

  g_object_set (self->bar, "title", title, "subtitle", status, NULL);
  gtk_label_set_text (self->conflict_label, conflict != NULL ? conflict : "");
  gtk_widget_set_visible (self->conflict, conflict != NULL);
  gtk_widget_set_visible (self->hand_over, info->base_conflicts->len > 0);
  if (info->missing || (info->merged && info->uncommitted == 0))
    offer (self, _ ("_Remove…"), "checkout.remove");
  else if (info->base != NULL && info->files > 0)
    offer (self, _ ("_Merge…"), "checkout.merge");
  else
    gtk_widget_hide (self->next_step);
  rt_checkout_actions_set_checkout (self->actions, info->path, worktree);
}

static void
show_checkout (RtReviewHeader *self, RtCodeReview *review)
{
  const char *branch = rt_code_review_get_branch (review);
  g_autofree char *title = rt_text_reveal_line (branch != NULL ? branch : _ ("Review"));

  /* A worktree that its list has yet to find has a base. */
  gboolean is_main = rt_code_review_get_base (review) == NULL;

  g_object_set (self->bar, "title", title, "subtitle", is_main ? _ ("Uncommitted changes") : "",
                NULL);
  if (is_main && g_list_model_get_n_items (G_LIST_MODEL (review)) > 0)
    offer (self, _ ("_Commit…"), "checkout.commit");
  else
    gtk_widget_hide (self->next_step);
  rt_checkout_actions_set_checkout (self->actions, rt_code_review_get_path (review), NULL);
}

/* Only the first few, as the diff needs the room. */
static void
show_flags (RtReviewHeader *self, const char *const *flags)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = g_strv_length ((GStrv) flags);

  for (guint i = 0; i < MIN (count, FLAGS_SHOWN); i++)
    {
      g_autofree char *flag = rt_text_summarize (flags[i], FLAG_CHARS);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", flag);
    }
  if (count > FLAGS_SHOWN)
    g_string_append (text, _ ("\nThere are more: see the changes to the budget’s files."));
  gtk_label_set_text (self->flags_label, text->str);
  gtk_widget_set_visible (self->flags, count > 0);
}

static void
rt_review_header_dispose (GObject *object)
{
  g_clear_object (&RT_REVIEW_HEADER (object)->actions);
  G_OBJECT_CLASS (rt_review_header_parent_class)->dispose (object);
}

static void
rt_review_header_class_init (RtReviewHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_review_header_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/review-header.ui");
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, bar);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, menu);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, next_step_bin);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, next_step);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, conflict);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, conflict_label);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, hand_over);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, flags);
  gtk_widget_class_bind_template_child (widget_class, RtReviewHeader, flags_label);
}

static void
rt_review_header_init (RtReviewHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rt_review_header_set_engine (RtReviewHeader *self, RtEngine *engine)
{
  self->actions = rt_checkout_actions_new (engine, GTK_WIDGET (self), self->menu, self->spinner);
}

void
rt_review_header_set_narrow (RtReviewHeader *self, gboolean narrow)
{
  gtk_widget_set_visible (self->next_step_bin, !narrow);
}

void
rt_review_header_update (RtReviewHeader *self, RtCodeReview *review, RtWorktree *worktree)
{
  if (worktree != NULL)
    show_worktree (self, worktree);
  else if (review != NULL)
    show_checkout (self, review);
  if (review != NULL)
    show_flags (self, rt_code_review_get_flags (review));
  gtk_widget_set_sensitive (GTK_WIDGET (self->menu), review != NULL || worktree != NULL);
}
