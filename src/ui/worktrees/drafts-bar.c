#include "ui/worktrees/drafts-bar.h"

#include "base/object.h"
#include "base/text.h"
#include "ui/pages.h"
#include "ui/widgets/list.h"
#include "ui/widgets/toast.h"
#include "ui/worktrees/landing.h"

#include <glib/gi18n.h>

#define SUMMARY_CHARS 120

struct _RtDraftsBar
{
  AdwBin parent_instance;
  RtComments *comments;
  GtkMenuButton *count;
  GtkPopover *popover;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtDraftsBar, rt_drafts_bar, ADW_TYPE_BIN)

static JsonObject *
get_draft (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_ancestor (widget, ADW_TYPE_ACTION_ROW)),
                            "draft");
}

static void
chosen_cb (RtDraftsBar *self, GtkWidget *row)
{
  gtk_popover_popdown (self->popover);
  g_signal_emit_by_name (self, "chosen", get_draft (row));
}

static void
delete_cb (RtDraftsBar *self, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;

  gtk_popover_popdown (self->popover);
  if (!rt_comments_edit (self->comments, rt_json_string (get_draft (button), "id"), NULL, &error))
    rt_show_error (GTK_WIDGET (self), _ ("Cannot Delete the Comment"), error);
}

static GtkWidget *
create_row (RtDraftsBar *self, JsonObject *draft)
{
  g_autofree char *text = rt_text_summarize (rt_json_string (draft, "text"), SUMMARY_CHARS);
  g_autofree char *file = rt_text_reveal_line (rt_json_string (draft, "file"));
  g_autofree char *place =
      g_strdup_printf ("%s:%" G_GINT64_FORMAT, file, rt_json_int (draft, "line"));
  AdwActionRow *row = rt_plain_row_new (text, place);
  GtkWidget *button =
      rt_row_button_new ("user-trash-symbolic", _ ("Delete Comment"), _ ("Delete Comment"));

  g_object_set (row, "activatable", TRUE, "title-lines", 1, "subtitle-lines", 1, NULL);
  g_object_set_data_full (G_OBJECT (row), "draft", rt_json_copy (draft),
                          (GDestroyNotify) json_object_unref);
  g_signal_connect_swapped (row, "activated", G_CALLBACK (chosen_cb), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (delete_cb), self);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}

static void
fill_cb (RtDraftsBar *self)
{
  JsonArray *drafts = rt_comments_get_drafts (self->comments);

  rt_list_clear (self->list);
  for (guint i = 0; i < rt_json_length (drafts); i++)
    gtk_list_box_append (self->list, create_row (self, rt_json_object_at (drafts, i)));
}

static void
sent_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtAgent) agent = rt_comments_send_finish (result, &error);

  if (gtk_widget_get_root (self) == NULL)
    return;
  gtk_widget_set_sensitive (self, TRUE);
  if (agent == NULL)
    rt_show_error (self, _ ("Cannot Send the Comments"), error);
  else
    rt_toast_offer_agent (rt_toast (self, _ ("Comments sent to “%s”"), rt_agent_get_title (agent)),
                          rt_agent_get_id (agent));
}

static void
send_cb (RtDraftsBar *self)
{
  g_signal_emit_by_name (self, "sending");
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  rt_comments_send_async (self->comments, sent_cb, g_object_ref (self));
}

static void
update (RtDraftsBar *self)
{
  guint count = rt_json_length (rt_comments_get_drafts (self->comments));
  g_autofree char *label = g_strdup_printf (ngettext ("%u Comment", "%u Comments", count), count);

  gtk_menu_button_set_label (self->count, label);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

static void
rt_drafts_bar_class_init (RtDraftsBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  rt_signal_new ("chosen", RT_TYPE_DRAFTS_BAR, JSON_TYPE_OBJECT);
  rt_signal_new ("sending", RT_TYPE_DRAFTS_BAR, G_TYPE_NONE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/drafts-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RtDraftsBar, count);
  gtk_widget_class_bind_template_child (widget_class, RtDraftsBar, popover);
  gtk_widget_class_bind_template_child (widget_class, RtDraftsBar, list);
  gtk_widget_class_bind_template_callback (widget_class, fill_cb);
  gtk_widget_class_bind_template_callback (widget_class, send_cb);
}

static void
rt_drafts_bar_init (RtDraftsBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rt_drafts_bar_set_comments (RtDraftsBar *self, RtComments *comments)
{
  if (self->comments != NULL)
    return;
  self->comments = comments;
  g_signal_connect_object (comments, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
