#include "ui/worktrees/annotated-view.h"

#include "base/object.h"

#define NOTE_MAX_WIDTH 640
#define NOTE_MIN_WIDTH 420

typedef struct
{
  GtkWidget *widget;
  int line;
  GtkTextTag *room; /* Below its line, for it and the earlier notes there. */
  gboolean tagged;
} Note;

struct _RtAnnotatedView
{
  GtkWidget parent_instance;
  GtkTextView *view; /* A blank one at first. It holds the scrolling properties. */
  GArray *notes;
  GtkWidget *button;
  int button_line;
  RtLineFunc can_annotate;
  gpointer data;
  GtkWidget *wanted; /* The note to scroll to. */
  gboolean allocating;
  guint settle_id;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (RtAnnotatedView, rt_annotated_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static Note *
find_note (RtAnnotatedView *self, GtkWidget *widget)
{
  for (guint i = 0; i < self->notes->len; i++)
    if (g_array_index (self->notes, Note, i).widget == widget)
      return &g_array_index (self->notes, Note, i);
  return NULL;
}

/* Where the text of a line begins and ends, from the top of the view. */
static void
locate_line (RtAnnotatedView *self, int line, int *top, int *bottom)
{
  GtkTextIter iter;
  GdkRectangle first, last;

  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (self->view), &iter, line);
  gtk_text_view_get_iter_location (self->view, &iter, &first);
  if (!gtk_text_iter_ends_line (&iter))
    gtk_text_iter_forward_to_line_end (&iter);
  gtk_text_view_get_iter_location (self->view, &iter, &last);
  gtk_text_view_buffer_to_window_coords (self->view, GTK_TEXT_WINDOW_WIDGET, 0, first.y, NULL, top);
  *bottom = *top + last.y + last.height - first.y;
}

static void
scroll_to_wanted (RtAnnotatedView *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  GtkWidget *note = g_steal_pointer (&self->wanted);
  graphene_rect_t box;
  double top;

  if (!gtk_widget_compute_bounds (note, GTK_WIDGET (self), &box))
    return;
  gtk_widget_grab_focus (note);
  top = gtk_adjustment_get_value (adjustment) + box.origin.y;
  gtk_adjustment_clamp_page (adjustment, top - box.size.height, top + box.size.height + 12);
}

static gboolean
make_room (RtAnnotatedView *self, Note *note, int height)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start, end;
  int before;

  g_object_get (note->room, "pixels-below-lines", &before, NULL);
  if (before == height && note->tagged)
    return FALSE;
  g_object_set (note->room, "pixels-below-lines", height, NULL);
  gtk_text_buffer_get_iter_at_line (buffer, &start, note->line);
  end = start;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag (buffer, note->room, &start, &end);
  note->tagged = TRUE;
  return TRUE;
}

/* Places the notes, or with `changed` makes room for them. */
static void
lay_out_notes (RtAnnotatedView *self, gboolean *changed)
{
  int lines = gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (self->view));
  int whole = gtk_widget_get_width (GTK_WIDGET (self));
  int x = whole > NOTE_MIN_WIDTH ? gtk_text_view_get_left_margin (self->view) : 0;
  g_autofree int *heights = g_new0 (int, self->notes->len);

  for (guint i = 0; i < self->notes->len; i++)
    {
      Note *note = &g_array_index (self->notes, Note, i);
      int above = 0, width, top, bottom;

      if (changed != NULL)
        gtk_widget_set_child_visible (note->widget, note->line < lines);
      if (!gtk_widget_get_child_visible (note->widget))
        continue;
      gtk_widget_measure (note->widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
      width = MAX (width, MIN (whole - x, NOTE_MAX_WIDTH));
      gtk_widget_measure (note->widget, GTK_ORIENTATION_VERTICAL, width, NULL, &heights[i], NULL,
                          NULL);
      for (guint j = 0; j < i; j++)
        above += g_array_index (self->notes, Note, j).line == note->line ? heights[j] : 0;
      if (changed != NULL)
        {
          *changed |= make_room (self, note, above + heights[i]);
          continue;
        }
      locate_line (self, note->line, &top, &bottom);
      gtk_widget_size_allocate (note->widget,
                                &(GtkAllocation){ x, bottom + above, width, heights[i] }, -1);
    }
}

/* Making room changes the view's size, which must not happen while it is being laid out. */
static gboolean
settle_cb (gpointer data)
{
  RtAnnotatedView *self = data;
  gboolean changed = FALSE;

  self->settle_id = 0;
  lay_out_notes (self, &changed);
  if (changed)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  else if (self->wanted != NULL && gtk_widget_get_mapped (self->wanted))
    scroll_to_wanted (self);
  return G_SOURCE_REMOVE;
}

static void
place_button (RtAnnotatedView *self)
{
  GtkRequisition size;
  int top, bottom;

  gtk_widget_get_preferred_size (self->button, &size, NULL);
  locate_line (self, self->button_line, &top, &bottom);
  gtk_widget_size_allocate (
      self->button,
      &(GtkAllocation){ gtk_text_view_get_left_margin (self->view) - size.width,
                        (top + bottom - size.height) / 2, size.width, size.height },
      -1);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RtAnnotatedView *self = RT_ANNOTATED_VIEW (widget);

  self->allocating = TRUE;
  gtk_widget_measure (GTK_WIDGET (self->view), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                      NULL);
  gtk_widget_allocate (GTK_WIDGET (self->view), width, height, baseline, NULL);
  self->allocating = FALSE;
  lay_out_notes (self, NULL);
  if (gtk_widget_get_child_visible (self->button))
    place_button (self);
  if (self->notes->len > 0 && self->settle_id == 0)
    self->settle_id = g_idle_add_full (GDK_PRIORITY_REDRAW + 1, settle_cb, self, NULL);
}

static void
moved_cb (RtAnnotatedView *self)
{
  if (!self->allocating && self->notes->len > 0)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
hide_button (RtAnnotatedView *self)
{
  gtk_widget_set_child_visible (self->button, FALSE);
}

static void
motion_cb (RtAnnotatedView *self, double x, double y)
{
  GtkTextIter iter;
  int buffer_y, line, top, bottom;
  gboolean offered;

  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, 0, (int) y, NULL,
                                         &buffer_y);
  gtk_text_view_get_line_at_y (self->view, &iter, buffer_y, NULL);
  line = gtk_text_iter_get_line (&iter);
  locate_line (self, line, &top, &bottom);
  offered = y <= bottom + 2 && self->can_annotate (self->data, line);
  if (line == self->button_line && offered == gtk_widget_get_child_visible (self->button))
    return;
  self->button_line = line;
  gtk_widget_set_child_visible (self->button, offered);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
clicked_cb (RtAnnotatedView *self)
{
  g_signal_emit_by_name (self, "annotate", self->button_line);
}

static void
untag (RtAnnotatedView *self, Note *note)
{
  if (note->room != NULL)
    gtk_text_tag_table_remove (
        gtk_text_buffer_get_tag_table (gtk_text_view_get_buffer (self->view)),
        g_steal_pointer (&note->room));
}

static void
rt_annotated_view_set_focus_child (GtkWidget *widget, GtkWidget *child)
{
  RtAnnotatedView *self = RT_ANNOTATED_VIEW (widget);

  if (child != gtk_widget_get_focus_child (widget) && find_note (self, child) != NULL)
    rt_annotated_view_go_to (self, child);
  GTK_WIDGET_CLASS (rt_annotated_view_parent_class)->set_focus_child (widget, child);
}

static void
rt_annotated_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RtAnnotatedView *self = RT_ANNOTATED_VIEW (object);
  GObject *adjustment = id == PROP_VADJUSTMENT ? g_value_get_object (value) : NULL;

  if (self->view != NULL)
    g_object_set_property (G_OBJECT (self->view), pspec->name, value);
  if (adjustment == NULL)
    return;
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (moved_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (moved_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (hide_button), self,
                           G_CONNECT_SWAPPED);
}

static void
rt_annotated_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_object_get_property (G_OBJECT (RT_ANNOTATED_VIEW (object)->view), pspec->name, value);
}

static void
rt_annotated_view_dispose (GObject *object)
{
  RtAnnotatedView *self = RT_ANNOTATED_VIEW (object);
  GtkWidget *child;

  g_clear_handle_id (&self->settle_id, g_source_remove);
  while ((child = gtk_widget_get_last_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  self->view = NULL;
  g_clear_pointer (&self->notes, g_array_unref);
  G_OBJECT_CLASS (rt_annotated_view_parent_class)->dispose (object);
}

static void
rt_annotated_view_class_init (RtAnnotatedViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = rt_annotated_view_set_property;
  object_class->get_property = rt_annotated_view_get_property;
  object_class->dispose = rt_annotated_view_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = allocate;
  GTK_WIDGET_CLASS (klass)->set_focus_child = rt_annotated_view_set_focus_child;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  rt_signal_new ("annotate", RT_TYPE_ANNOTATED_VIEW, G_TYPE_INT);
}

static void
rt_annotated_view_init (RtAnnotatedView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->view = GTK_TEXT_VIEW (gtk_text_view_new ());
  gtk_text_view_set_editable (self->view, FALSE);
  gtk_widget_set_parent (GTK_WIDGET (self->view), GTK_WIDGET (self));
  self->notes = g_array_new (FALSE, TRUE, sizeof (Note));
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (hide_button), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

RtAnnotatedView *
rt_annotated_view_new (const char *button_label, RtLineFunc can_annotate, gpointer data)
{
  RtAnnotatedView *self = g_object_new (RT_TYPE_ANNOTATED_VIEW, NULL);
  const char *classes[] = { "annotate", "suggested-action", NULL };

  self->can_annotate = can_annotate;
  self->data = data;
  self->button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "can-focus",
                               FALSE, "tooltip-text", button_label, "css-classes", classes, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  button_label, -1);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (clicked_cb), self);
  gtk_widget_set_parent (self->button, GTK_WIDGET (self));
  hide_button (self);
  return self;
}

void
rt_annotated_view_set_view (RtAnnotatedView *self, GtkTextView *view)
{
  GtkWidget *old = GTK_WIDGET (self->view);
  g_autoptr (GtkAdjustment) adjustment =
      g_object_ref (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (old)));

  for (guint i = 0; i < self->notes->len; i++)
    untag (self, &g_array_index (self->notes, Note, i));
  gtk_scrollable_set_vadjustment (GTK_SCROLLABLE (old), NULL);
  gtk_adjustment_set_value (adjustment, 0);
  gtk_scrollable_set_vadjustment (GTK_SCROLLABLE (view), adjustment);
  gtk_widget_insert_after (GTK_WIDGET (view), GTK_WIDGET (self), old);
  self->view = view;
  if (gtk_widget_is_focus (old))
    gtk_widget_grab_focus (GTK_WIDGET (view));
  gtk_widget_unparent (old);
  hide_button (self);
}

void
rt_annotated_view_put (RtAnnotatedView *self, GtkWidget *widget, int line)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  Note *note = find_note (self, widget);

  if (note == NULL)
    {
      g_array_set_size (self->notes, self->notes->len + 1);
      note = &g_array_index (self->notes, Note, self->notes->len - 1);
      gtk_widget_set_parent (widget, GTK_WIDGET (self));
      gtk_widget_set_child_visible (widget, line < gtk_text_buffer_get_line_count (buffer));
    }
  untag (self, note);
  *note = (Note){ widget, line, gtk_text_buffer_create_tag (buffer, NULL, NULL) };
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
rt_annotated_view_remove (RtAnnotatedView *self, GtkWidget *widget)
{
  Note *note = find_note (self, widget);

  if (self->wanted == widget)
    self->wanted = NULL;
  untag (self, note);
  g_array_remove_index (self->notes, note - (Note *) self->notes->data);
  gtk_widget_unparent (widget);
}

void
rt_annotated_view_go_to (RtAnnotatedView *self, GtkWidget *note)
{
  self->wanted = note;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}
