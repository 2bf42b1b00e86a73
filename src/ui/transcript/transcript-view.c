#include "ui/transcript/transcript-view.h"

#include "transcript/transcript.h"
#include "ui/pages.h"
#include "ui/transcript/entry-row.h"
#include "ui/transcript/tail-list.h"
#include "ui/transcript/todo-list.h"

#define MARGIN 12

struct _RtTranscriptView
{
  GtkBox parent_instance;
  RtTailList *list;
  GtkWidget *empty;
  GtkWidget *jump;
  RtTodoList *todos;
  RtAgent *agent;
  RtTranscript *transcript;
};

G_DEFINE_FINAL_TYPE (RtTranscriptView, rt_transcript_view, GTK_TYPE_BOX)

static GtkWidget *
column_new (GtkWidget *child)
{
  g_object_set (child, "margin-start", MARGIN, "margin-end", MARGIN, NULL);
  return g_object_new (ADW_TYPE_CLAMP, "maximum-size", RT_TRANSCRIPT_WIDTH, "tightening-threshold",
                       RT_TRANSCRIPT_WIDTH, "child", child, NULL);
}

/* What is unfolded opens downwards, and does not push its own heading out of sight. */
static void
unfolding_cb (RtTranscriptView *self)
{
  rt_tail_list_set_sticks (self->list, FALSE);
}

static GtkWidget *
create_row (gpointer entry, gpointer previous, gpointer user_data)
{
  RtTranscriptView *self = user_data;
  GtkWidget *row = rt_entry_row_new (self->agent, G_LIST_MODEL (self->transcript), entry, previous);

  g_signal_connect_swapped (row, "unfolding", G_CALLBACK (unfolding_cb), self);
  return column_new (row);
}

static void
moved_cb (RtTranscriptView *self)
{
  gboolean sticks;

  if (self->transcript == NULL)
    return;

  /* The end of the list is then not the end of the log. */
  if (rt_transcript_has_newer (self->transcript))
    rt_tail_list_set_sticks (self->list, FALSE);
  else if (rt_tail_list_get_screens_below (self->list) <= 0)
    rt_tail_list_set_sticks (self->list, TRUE);
  sticks = rt_tail_list_get_sticks (self->list);
  rt_transcript_set_held (self->transcript, !sticks);
  gtk_widget_set_visible (self->jump, !sticks);
  if (rt_tail_list_get_screens_below (self->list) <= 1)
    rt_transcript_load_newer (self->transcript);
  if (rt_tail_list_get_screens_above (self->list) <= 1
      && g_list_model_get_n_items (G_LIST_MODEL (self->transcript)) > 0)
    rt_transcript_load_older (self->transcript);
}

static void
todos_changed_cb (RtTranscriptView *self, RtTranscript *transcript)
{
  rt_todo_list_set_items (self->todos, rt_transcript_get_todos (transcript));
}

/* A read that finds nothing announces that too. Until then, the transcript is only loading. */
static void
items_changed_cb (RtTranscriptView *self, guint position, guint removed, guint added,
                  GListModel *entries)
{
  gtk_widget_set_visible (self->empty, removed == 0 && g_list_model_get_n_items (entries) == 0);
}

void
rt_transcript_view_scroll_to_end (RtTranscriptView *self)
{
  if (self->transcript != NULL)
    rt_transcript_set_held (self->transcript, FALSE);
  rt_tail_list_set_sticks (self->list, TRUE);
}

void
rt_transcript_view_set_agent (RtTranscriptView *self, RtAgent *agent)
{
  if (!g_set_object (&self->agent, agent))
    return;
  g_clear_object (&self->transcript);
  if (agent != NULL)
    {
      self->transcript = rt_transcript_new (agent);
      g_signal_connect_object (self->transcript, "todos-changed", G_CALLBACK (todos_changed_cb),
                               self, G_CONNECT_SWAPPED);
      g_signal_connect_object (self->transcript, "items-changed", G_CALLBACK (items_changed_cb),
                               self, G_CONNECT_SWAPPED);
    }
  rt_tail_list_set_model (self->list, G_LIST_MODEL (self->transcript), create_row, self);
  rt_todo_list_set_items (self->todos, NULL);
  gtk_widget_hide (self->empty);
  gtk_widget_hide (self->jump);
}

static void
rt_transcript_view_dispose (GObject *object)
{
  RtTranscriptView *self = RT_TRANSCRIPT_VIEW (object);

  g_clear_object (&self->transcript);
  g_clear_object (&self->agent);
  G_OBJECT_CLASS (rt_transcript_view_parent_class)->dispose (object);
}

static void
rt_transcript_view_class_init (RtTranscriptViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_transcript_view_dispose;
  g_type_ensure (RT_TYPE_TAIL_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/transcript/transcript-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtTranscriptView, list);
  gtk_widget_class_bind_template_child (widget_class, RtTranscriptView, empty);
  gtk_widget_class_bind_template_child (widget_class, RtTranscriptView, jump);
  gtk_widget_class_bind_template_callback (widget_class, moved_cb);
  gtk_widget_class_bind_template_callback (widget_class, rt_transcript_view_scroll_to_end);
}

static void
rt_transcript_view_init (RtTranscriptView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->todos = g_object_new (RT_TYPE_TODO_LIST, "margin-top", 4, "margin-bottom", 6, NULL);
  gtk_box_append (GTK_BOX (self), column_new (GTK_WIDGET (self->todos)));
}
