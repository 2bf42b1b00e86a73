#include "ui/worktrees/setup-view.h"

/* A busy command prints faster than anyone reads, and its end is what matters. */
#define UPDATE_DELAY_MS 100
#define MAX_SHOWN_BYTES (32 << 10)

struct _RtSetupView
{
  GtkBox parent_instance;
  RtWorktrees *worktrees;
  RtAgent *agent;
  guint update_id;
  GtkTextView *view;
  GtkTextMark *end;
};

G_DEFINE_FINAL_TYPE (RtSetupView, rt_setup_view, GTK_TYPE_BOX)

static gboolean
has_begun (RtSetupView *self)
{
  return rt_agent_get_session (self->agent)->model != NULL;
}

static void
update (gpointer data)
{
  RtSetupView *self = data;
  g_autofree char *output =
      has_begun (self)
          ? NULL
          : rt_worktrees_dup_setup_output (self->worktrees, rt_agent_get_cwd (self->agent));
  gsize length = output != NULL ? strlen (g_strchomp (output)) : 0;
  const char *tail = length > MAX_SHOWN_BYTES
                         ? g_utf8_find_next_char (output + length - MAX_SHOWN_BYTES, NULL)
                         : output;

  g_clear_handle_id (&self->update_id, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), length > 0);
  if (length == 0)
    return;
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), tail, -1);
  gtk_text_view_scroll_to_mark (self->view, self->end, 0, FALSE, 0, 0);
}

static void
output_cb (RtSetupView *self, const char *path)
{
  if (self->update_id == 0 && g_str_equal (path, rt_agent_get_cwd (self->agent)))
    self->update_id = g_timeout_add_once (UPDATE_DELAY_MS, update, self);
}

static void
agent_changed_cb (RtSetupView *self)
{
  if (has_begun (self))
    gtk_widget_hide (GTK_WIDGET (self));
}

static void
rt_setup_view_dispose (GObject *object)
{
  g_clear_handle_id (&RT_SETUP_VIEW (object)->update_id, g_source_remove);
  G_OBJECT_CLASS (rt_setup_view_parent_class)->dispose (object);
}

static void
rt_setup_view_class_init (RtSetupViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_setup_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/setup-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtSetupView, view);
}

static void
rt_setup_view_init (RtSetupView *self)
{
  GtkTextIter end;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_text_buffer_get_end_iter (gtk_text_view_get_buffer (self->view), &end);
  self->end =
      gtk_text_buffer_create_mark (gtk_text_view_get_buffer (self->view), NULL, &end, FALSE);
}

void
rt_setup_view_set_agent (RtSetupView *self, RtEngine *engine, RtAgent *agent)
{
  self->worktrees = rt_engine_get_worktrees (engine);
  if (self->agent != NULL)
    g_signal_handlers_disconnect_by_data (self->agent, self);
  else
    g_signal_connect_object (self->worktrees, "setup-output", G_CALLBACK (output_cb), self,
                             G_CONNECT_SWAPPED);
  self->agent = agent;
  g_signal_connect_object (agent, "changed", G_CALLBACK (agent_changed_cb), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
