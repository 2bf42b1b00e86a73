#include "ui/worktrees/comment-card.h"

#include "base/object.h"
#include "base/text.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

#define STORE_DELAY_MS 400

struct _RtCommentCard
{
  GtkBox parent_instance;
  RtComments *comments;
  JsonObject *draft;
  guint store_id;
  gboolean storing;
  gboolean unstored; /* The last try failed. */
  GtkLabel *heading;
  GtkWidget *view;
  GtkTextBuffer *buffer;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (RtCommentCard, rt_comment_card, GTK_TYPE_BOX)

static char *
dup_text (RtCommentCard *self)
{
  char *text;

  g_object_get (self->buffer, "text", &text, NULL);
  return text;
}

static void
add (RtCommentCard *self, const char *text, GError **error)
{
  JsonObject *draft = self->draft;
  JsonObject *added =
      rt_comments_add (self->comments, rt_json_string (draft, "file"), rt_json_int (draft, "line"),
                       rt_json_bool (draft, "old"), rt_json_string (draft, "excerpt"), text, error);

  if (added != NULL)
    json_object_set_string_member (draft, "id", rt_json_string (added, "id"));
}

static void
store (RtCommentCard *self)
{
  const char *id = rt_json_string (self->draft, "id");
  g_autofree char *text = dup_text (self);
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->store_id, g_source_remove);
  self->storing = TRUE;
  if (id == NULL && !rt_text_is_blank (text))
    add (self, text, &error);
  else if (id != NULL && rt_comments_edit (self->comments, id, text, &error)
           && rt_text_is_blank (text))
    json_object_remove_member (self->draft, "id");
  self->storing = FALSE;
  self->unstored = error != NULL;
  rt_label_show_text (self->problem, error != NULL ? error->message : NULL);
}

static gboolean
store_cb (gpointer self)
{
  store (self);
  return G_SOURCE_REMOVE;
}

/* Its first letter and its last count at once, since they change the number of comments. */
static void
changed_cb (RtCommentCard *self)
{
  if (rt_json_string (self->draft, "id") == NULL || rt_comment_card_is_blank (self))
    store (self);
  else if (self->store_id == 0)
    self->store_id = g_timeout_add (STORE_DELAY_MS, store_cb, self);
}

/* It may have been sent, or deleted from the list of all comments. */
static void
comments_changed_cb (RtCommentCard *self)
{
  JsonArray *drafts = rt_comments_get_drafts (self->comments);
  const char *id = rt_json_string (self->draft, "id");

  if (id == NULL || self->storing)
    return;
  for (guint i = 0; i < rt_json_length (drafts); i++)
    if (rt_json_string_is (rt_json_object_at (drafts, i), "id", id))
      return;
  json_object_remove_member (self->draft, "id");
  gtk_text_buffer_set_text (self->buffer, "", 0);
  g_signal_emit_by_name (self, "finished");
}

static void
finish_cb (GtkWidget *self, const char *name, GVariant *parameter)
{
  rt_comment_card_store (RT_COMMENT_CARD (self));
  g_signal_emit_by_name (self, "finished");
}

static void
delete_cb (RtCommentCard *self)
{
  gtk_text_buffer_set_text (self->buffer, "", 0);
  g_signal_emit_by_name (self, "finished");
}

static gboolean
rt_comment_card_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (RT_COMMENT_CARD (widget)->view);
}

static void
rt_comment_card_dispose (GObject *object)
{
  RtCommentCard *self = RT_COMMENT_CARD (object);

  rt_comment_card_store (self);
  g_clear_pointer (&self->draft, json_object_unref);
  G_OBJECT_CLASS (rt_comment_card_parent_class)->dispose (object);
}

static void
rt_comment_card_class_init (RtCommentCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_comment_card_dispose;
  widget_class->grab_focus = rt_comment_card_grab_focus;
  rt_signal_new ("finished", RT_TYPE_COMMENT_CARD, G_TYPE_NONE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/comment-card.ui");
  gtk_widget_class_bind_template_child (widget_class, RtCommentCard, heading);
  gtk_widget_class_bind_template_child (widget_class, RtCommentCard, view);
  gtk_widget_class_bind_template_child (widget_class, RtCommentCard, buffer);
  gtk_widget_class_bind_template_child (widget_class, RtCommentCard, problem);
  gtk_widget_class_bind_template_callback (widget_class, delete_cb);
  gtk_widget_class_bind_template_callback (widget_class, rt_comment_card_store);
  gtk_widget_class_install_action (widget_class, "comment.finish", NULL, finish_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "comment.finish", NULL);
}

static void
rt_comment_card_init (RtCommentCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

RtCommentCard *
rt_comment_card_new (RtComments *comments, JsonObject *draft)
{
  RtCommentCard *self = g_object_new (RT_TYPE_COMMENT_CARD, NULL);

  self->comments = comments;
  self->draft = rt_json_copy (draft);
  if (rt_json_string (draft, "text") != NULL)
    gtk_text_buffer_set_text (self->buffer, rt_json_string (draft, "text"), -1);
  rt_comment_card_set_outdated (self, FALSE);
  g_signal_connect_object (self->buffer, "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (comments, "changed", G_CALLBACK (comments_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

JsonObject *
rt_comment_card_get_draft (RtCommentCard *self)
{
  return self->draft;
}

void
rt_comment_card_set_outdated (RtCommentCard *self, gboolean outdated)
{
  const char *format = outdated ? _ ("Comment on line %u, which has changed since")
                       : rt_json_bool (self->draft, "old") ? _ ("Comment on removed line %u")
                                                           : _ ("Comment on line %u");
  g_autofree char *heading = g_strdup_printf (format, (guint) rt_json_int (self->draft, "line"));

  gtk_label_set_text (self->heading, heading);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  heading, -1);
}

void
rt_comment_card_store (RtCommentCard *self)
{
  if (self->draft != NULL && (self->store_id != 0 || self->unstored))
    store (self);
}

gboolean
rt_comment_card_is_blank (RtCommentCard *self)
{
  g_autofree char *text = dup_text (self);

  return rt_text_is_blank (text);
}
