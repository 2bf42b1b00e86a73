#include "ui/worktrees/file-view.h"

#include "base/error.h"
#include "base/object.h"
#include "base/text.h"
#include "ui/pages.h"
#include "ui/worktrees/commented-diff.h"

#include <glib/gi18n.h>

struct _RtFileView
{
  GtkBox parent_instance;
  RtChange *change;
  RtComments *comments;
  GCancellable *cancellable; /* Set while the file is being compared. */
  char *wanted_draft;
  GtkLabel *title;
  GtkWidget *note;
  AdwStatusPage *status;
  RtCommentedDiff *diff;
};

G_DEFINE_FINAL_TYPE (RtFileView, rt_file_view, GTK_TYPE_BOX)

static void
go_to_wanted_draft (RtFileView *self)
{
  g_autofree char *id = g_steal_pointer (&self->wanted_draft);

  if (id != NULL)
    rt_commented_diff_go_to_draft (self->diff, id);
}

static void
compared_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) diffs = rt_code_review_compare_finish (result, &error);
  const RtFileDiff *diff = diffs != NULL ? diffs->pdata[0] : NULL;
  RtTextDiff *text = diff != NULL ? diff->text : NULL;
  g_autofree char *note = rt_text_reveal (diff != NULL ? diff->note : error->message);
  g_autofree char *markup = g_markup_escape_text (note, -1);
  g_autofree char *title = NULL;
  RtFileView *self = data;

  if (rt_error_is_cancelled (error))
    return;
  g_clear_object (&self->cancellable);
  title = rt_change_dup_title (self->change);
  gtk_label_set_text (self->title, title);
  g_object_set (self->note, "label", note, "visible", text != NULL && *note != '\0', NULL);
  g_object_set (self->status, "description", markup, "visible", text == NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->diff), text != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "file.comment", text != NULL);
  if (text != NULL)
    rt_commented_diff_show (self->diff, self->change->path, text, self->comments);
  g_signal_emit_by_name (self, "compared");
  go_to_wanted_draft (self);
}

static void
comment_cb (GtkWidget *self, const char *name, GVariant *parameter)
{
  rt_commented_diff_comment (RT_FILE_VIEW (self)->diff);
}

static gboolean
rt_file_view_grab_focus (GtkWidget *widget)
{
  GtkWidget *diff = GTK_WIDGET (RT_FILE_VIEW (widget)->diff);

  return gtk_widget_get_visible (diff) ? gtk_widget_grab_focus (diff)
                                       : gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
rt_file_view_dispose (GObject *object)
{
  RtFileView *self = RT_FILE_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->change);
  g_clear_pointer (&self->wanted_draft, g_free);
  G_OBJECT_CLASS (rt_file_view_parent_class)->dispose (object);
}

static void
rt_file_view_class_init (RtFileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_file_view_dispose;
  widget_class->grab_focus = rt_file_view_grab_focus;
  rt_signal_new ("compared", RT_TYPE_FILE_VIEW, G_TYPE_NONE);
  g_type_ensure (RT_TYPE_COMMENTED_DIFF);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/file-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtFileView, title);
  gtk_widget_class_bind_template_child (widget_class, RtFileView, note);
  gtk_widget_class_bind_template_child (widget_class, RtFileView, status);
  gtk_widget_class_bind_template_child (widget_class, RtFileView, diff);
  gtk_widget_class_install_action (widget_class, "file.comment", NULL, comment_cb);
}

static void
rt_file_view_init (RtFileView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rt_file_view_show (RtFileView *self, RtCodeReview *review, guint position, RtComments *comments)
{
  g_autoptr (RtChange) change = g_list_model_get_item (G_LIST_MODEL (review), position);

  if (!g_set_object (&self->change, change))
    return;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  self->comments = comments;
  rt_code_review_compare_async (review, position, 1, self->cancellable, compared_cb, self);
}

void
rt_file_view_go_to_draft (RtFileView *self, const char *id)
{
  rt_text_set (&self->wanted_draft, id);
  if (self->cancellable == NULL)
    go_to_wanted_draft (self);
}

void
rt_file_view_store_drafts (RtFileView *self)
{
  rt_commented_diff_store_drafts (self->diff);
}
