#include "ui/worktrees/review-view.h"

#include "base/error.h"
#include "base/object.h"
#include "base/text.h"
#include "git/worktree-list.h"
#include "ui/text/code-text.h"
#include "ui/widgets/split.h"
#include "ui/worktrees/drafts-bar.h"
#include "ui/worktrees/file-list.h"
#include "ui/worktrees/file-view.h"
#include "ui/worktrees/review-header.h"

#include <glib/gi18n.h>

struct _RtReviewView
{
  GtkBox parent_instance;
  RtEngine *engine;
  char *folder;
  RtWorktreeList *list;
  RtCodeReview *review;
  RtComments *comments;
  GCancellable *cancellable;
  gboolean tried;     /* The first load has ended. */
  gboolean revealing; /* The files are listed, and wait for the first to be compared. */
  gboolean watching;
  gboolean in_worktree;
  RtReviewHeader *header;
  AdwStatusPage *status;
  RtSplit *split;
  RtFileList *files;
  RtFileView *file;
  RtDraftsBar *drafts;
};

G_DEFINE_FINAL_TYPE (RtReviewView, rt_review_view, GTK_TYPE_BOX)

static void load (RtReviewView *self);

static void
show_status (RtReviewView *self, const char *icon, const char *title, const char *text)
{
  g_autofree char *revealed = rt_text_reveal (text);
  g_autofree char *markup = g_markup_escape_text (revealed, -1);

  g_object_set (self->status, "icon-name", icon, "title", title, "description", markup, "visible",
                TRUE, NULL);
  gtk_widget_hide (GTK_WIDGET (self->split));
  self->revealing = FALSE;
}

static RtWorktree *
find_worktree (RtReviewView *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->list)); i++)
    {
      g_autoptr (RtWorktree) worktree = g_list_model_get_item (G_LIST_MODEL (self->list), i);
      const char *path = rt_worktree_get_info (worktree)->path;

      if (g_str_equal (path, self->review ? rt_code_review_get_path (self->review) : self->folder))
        return worktree;
    }
  return NULL;
}

static void
update_header (RtReviewView *self)
{
  RtWorktree *worktree = find_worktree (self);

  self->in_worktree = worktree != NULL;
  rt_review_header_update (self->header, self->review, worktree);
}

/* The list's own git runs wait for the first load, so that they do not hold up the first screen. */
static void
update_watch (RtReviewView *self)
{
  gboolean wanted = self->tried && gtk_widget_get_mapped (GTK_WIDGET (self));

  if (wanted == self->watching)
    return;
  self->watching = wanted;
  if (wanted)
    rt_worktree_list_watch (self->list);
  else
    rt_worktree_list_unwatch (self->list);
}

static void
selected_cb (RtReviewView *self)
{
  guint position = rt_file_list_get_selected (self->files);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->review));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "review.previous", position > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "review.next", position + 1 < count);
  rt_file_view_show (self->file, self->review, position, self->comments);
}

static void
activated_cb (RtReviewView *self)
{
  rt_split_show_detail (self->split);
  gtk_widget_grab_focus (GTK_WIDGET (self->file));
}

static void
go_to_draft_cb (RtReviewView *self, JsonObject *draft)
{
  guint position;

  if (!rt_code_review_find (self->review, rt_json_string (draft, "file"), &position, NULL))
    return;
  rt_file_list_select (self->files, position);
  rt_split_show_detail (self->split);
  rt_file_view_go_to_draft (self->file, rt_json_string (draft, "id"));
}

static void
sending_cb (RtReviewView *self)
{
  rt_file_view_store_drafts (self->file);
}

static gboolean
load_rest_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  load (RT_REVIEW_VIEW (widget));
  return G_SOURCE_REMOVE;
}

static void
settle (RtReviewView *self)
{
  update_header (self);
  if (!self->tried && self->review != NULL && rt_code_review_is_partial (self->review)
      && gtk_widget_get_visible (GTK_WIDGET (self->split)))
    {
      gtk_widget_add_tick_callback (GTK_WIDGET (self), load_rest_cb, NULL, NULL);
      return;
    }
  self->tried = TRUE;
  update_watch (self);
}

/* The list and its first file come in one frame: a frame for the list alone would delay the file.
 */
static void
compared_cb (RtReviewView *self)
{
  if (!self->revealing)
    return;
  self->revealing = FALSE;
  gtk_widget_hide (GTK_WIDGET (self->status));
  gtk_widget_show (GTK_WIDGET (self->split));
  gtk_widget_child_focus (GTK_WIDGET (self->files), GTK_DIR_TAB_FORWARD);
  settle (self);
}

static void
show_review (RtReviewView *self)
{
  rt_drafts_bar_set_comments (self->drafts, self->comments);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->review)) == 0)
    {
      show_status (self, "rt-done-symbolic", _ ("No Changes"), _ ("Nothing here waits for review"));
      return;
    }

  /* The first file is compared while the list is built. */
  self->revealing = !gtk_widget_get_visible (GTK_WIDGET (self->split));
  if (self->revealing)
    rt_file_view_show (self->file, self->review, 0, self->comments);
  rt_file_list_set_review (self->files, self->review, self->comments);
  selected_cb (self);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtCodeReview) review = rt_code_review_load_finish (result, &error);
  RtReviewView *self = data;

  if (rt_error_is_cancelled (error))
    return;
  if (review != NULL)
    self->comments = rt_worktrees_get_comments (rt_engine_get_worktrees (self->engine),
                                                rt_code_review_get_path (review), &error);
  if (error != NULL)
    show_status (self, "dialog-warning-symbolic", _ ("Cannot Show the Changes"), error->message);
  else
    {
      g_set_object (&self->review, review);
      show_review (self);
    }
  if (!self->revealing)
    settle (self);
}

static void
load (RtReviewView *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  rt_code_review_load_async (self->folder, self->cancellable, loaded_cb, self);
}

static void
refreshed_cb (RtReviewView *self)
{
  if (self->in_worktree && find_worktree (self) == NULL)
    g_signal_emit_by_name (self, "closed");
  else if (self->watching)
    load (self);
}

static gboolean
narrow_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RtReviewView *self = RT_REVIEW_VIEW (widget);

  rt_review_header_set_narrow (self->header, rt_split_is_folded (self->split));
  return G_SOURCE_REMOVE;
}

/* It folds in the middle of a layout, when the header must not change. */
static void
folded_cb (GtkWidget *self)
{
  gtk_widget_add_tick_callback (self, narrow_cb, NULL, NULL);
}

static void
back_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RtReviewView *self = RT_REVIEW_VIEW (widget);

  if (rt_split_is_folded (self->split) && gtk_widget_get_mapped (GTK_WIDGET (self->file)))
    rt_split_show_list (self->split);
  else
    g_signal_emit_by_name (self, "closed");
}

static void
step_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RtFileList *files = RT_REVIEW_VIEW (widget)->files;

  rt_file_list_select (files, rt_file_list_get_selected (files)
                                  + (g_str_equal (name, "review.next") ? 1 : -1));
}

static void
rt_review_view_dispose (GObject *object)
{
  RtReviewView *self = RT_REVIEW_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->review);
  g_clear_pointer (&self->folder, g_free);
  G_OBJECT_CLASS (rt_review_view_parent_class)->dispose (object);
}

static void
rt_review_view_class_init (RtReviewViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_review_view_dispose;
  rt_signal_new ("closed", RT_TYPE_REVIEW_VIEW, G_TYPE_NONE);
  g_type_ensure (RT_TYPE_DRAFTS_BAR);
  g_type_ensure (RT_TYPE_FILE_LIST);
  g_type_ensure (RT_TYPE_FILE_VIEW);
  g_type_ensure (RT_TYPE_REVIEW_HEADER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/review-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, header);
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, status);
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, split);
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, files);
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, file);
  gtk_widget_class_bind_template_child (widget_class, RtReviewView, drafts);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, compared_cb);
  gtk_widget_class_bind_template_callback (widget_class, folded_cb);
  gtk_widget_class_bind_template_callback (widget_class, go_to_draft_cb);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, sending_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_watch);
  gtk_widget_class_install_action (widget_class, "review.back", NULL, back_cb);
  gtk_widget_class_install_action (widget_class, "review.next", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "review.previous", NULL, step_cb);
}

static void
rt_review_view_init (RtReviewView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rt_review_view_new (RtEngine *engine, const char *project, const char *folder)
{
  RtReviewView *self = g_object_new (RT_TYPE_REVIEW_VIEW, NULL);

  self->engine = engine;
  self->folder = g_strdup (folder);
  self->list = rt_worktrees_get_list (rt_engine_get_worktrees (engine), project);
  self->cancellable = g_cancellable_new ();
  rt_code_review_load_first_async (folder, self->cancellable, loaded_cb, self);
  rt_code_text_warm_up ();
  rt_review_header_set_engine (self->header, engine);
  update_header (self);
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (refreshed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
rt_review_view_refresh (RtReviewView *self)
{
  if (self->watching)
    rt_worktree_list_refresh_async (self->list, NULL, NULL);
}
