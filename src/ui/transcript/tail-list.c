#include "ui/transcript/tail-list.h"

#include "base/object.h"

#define GUESSED_HEIGHT 48
#define OVERSCAN 200
#define END_PADDING 14
#define STEP 48

/* How long one frame may spend on building rows. */
#define FRAME_BUDGET (12 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GtkWidget *row;
  int height; /* As last measured, or guessed. */
} Slot;

struct _RtTailList
{
  GtkWidget parent_instance;
  GtkAdjustment *adjustment;
  GListModel *model;
  RtRowFactory factory;
  gpointer factory_data;
  GArray *slots;

  gboolean sticks;
  guint anchor;      /* Unless it sticks: the row at the top edge, */
  int anchor_offset; /* and how much of that is above the edge. */
  gboolean configuring;
  guint tick;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (RtTailList, rt_tail_list, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static guint moved_signal;

static Slot *
slot_at (RtTailList *self, guint index)
{
  return &g_array_index (self->slots, Slot, index);
}

static int
get_y (RtTailList *self, guint index)
{
  int y = 0;

  for (guint i = 0; i < index && i < self->slots->len; i++)
    y += slot_at (self, i)->height;
  return y;
}

static int
get_page (RtTailList *self)
{
  return gtk_widget_get_height (GTK_WIDGET (self));
}

static int
get_max_top (RtTailList *self)
{
  return MAX (get_y (self, G_MAXUINT) + END_PADDING - get_page (self), 0);
}

static int
get_top (RtTailList *self)
{
  int top = get_y (self, self->anchor) + self->anchor_offset;

  return self->sticks ? get_max_top (self) : MIN (top, get_max_top (self));
}

static void
set_anchor (RtTailList *self, int top)
{
  for (self->anchor = 0;
       self->anchor + 1 < self->slots->len && top >= slot_at (self, self->anchor)->height;)
    top -= slot_at (self, self->anchor++)->height;
  self->anchor_offset = top;
}

/* Returns the width that it was measured for. */
static int
measure_slot (RtTailList *self, Slot *slot)
{
  int width;

  gtk_widget_measure (slot->row, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  width = MAX (width, gtk_widget_get_width (GTK_WIDGET (self)));
  gtk_widget_measure (slot->row, GTK_ORIENTATION_VERTICAL, width, NULL, &slot->height, NULL, NULL);
  return width;
}

static void
measure_rows (RtTailList *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (slot_at (self, i)->row != NULL)
      measure_slot (self, slot_at (self, i));
}

static void
clear_slot (gpointer data)
{
  g_clear_pointer (&((Slot *) data)->row, gtk_widget_unparent);
}

/* The row to build next: in sight before out of sight, and from the edge that holds still. With
 * `drop`, it also lets go of those that are far off. Gives -1 if none is missing. */
static int
find_missing (RtTailList *self, gboolean drop)
{
  int y = -get_top (self);
  int below = -1;
  int above = -1;

  for (guint i = 0; i < self->slots->len; y += slot_at (self, i++)->height)
    {
      Slot *slot = slot_at (self, i);
      int distance = MAX (-(y + slot->height), y - get_page (self));

      if (drop && distance > 3 * OVERSCAN && slot->row != NULL
          && slot->row != gtk_widget_get_focus_child (GTK_WIDGET (self)))
        clear_slot (slot);
      if (slot->row != NULL || distance > OVERSCAN)
        continue;
      if (self->sticks || i < self->anchor)
        above = (int) i;
      else if (below < 0)
        below = (int) i;
    }
  return below >= 0 ? below : above;
}

static void
build_row (RtTailList *self, guint index)
{
  g_autoptr (GObject) item = g_list_model_get_item (self->model, index);
  g_autoptr (GObject) previous = index > 0 ? g_list_model_get_item (self->model, index - 1) : NULL;
  Slot *slot = slot_at (self, index);
  GtkWidget *before = NULL;
  int guess = slot->height;

  for (guint i = index; before == NULL && i > 0; i--)
    before = slot_at (self, i - 1)->row;
  slot->row = self->factory (item, previous, self->factory_data);
  gtk_widget_insert_after (slot->row, GTK_WIDGET (self), before);
  measure_slot (self, slot);

  /* On the way up, it is the rows below that are being read. */
  if (index == self->anchor && index + 1 < self->slots->len && slot[1].row != NULL)
    self->anchor_offset = MAX (self->anchor_offset + slot->height - guess, 0);
}

static gboolean
fill_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  RtTailList *self = RT_TAIL_LIST (widget);
  gint64 deadline = g_get_monotonic_time () + FRAME_BUDGET;
  int index;

  self->tick = 0;
  measure_rows (self);
  while (get_page (self) > 0 && g_get_monotonic_time () < deadline
         && (index = find_missing (self, TRUE)) >= 0)
    build_row (self, index);
  gtk_widget_queue_allocate (widget);
  g_signal_emit (self, moved_signal, 0);
  return G_SOURCE_REMOVE;
}

/* Rows cannot come or go during layout, so that happens at the start of the next frame. */
static void
queue_fill (RtTailList *self)
{
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), fill_cb, NULL, NULL);
}

static void
rt_tail_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RtTailList *self = RT_TAIL_LIST (widget);
  int top;

  measure_rows (self);
  top = get_top (self);
  set_anchor (self, top);
  for (int i = 0, y = -top; i < (int) self->slots->len; y += slot_at (self, i++)->height)
    if (slot_at (self, i)->row != NULL)
      {
        Slot *slot = slot_at (self, i);

        gtk_widget_size_allocate (
            slot->row, &(GtkAllocation){ 0, y, measure_slot (self, slot), slot->height }, -1);
      }
  if (height > 0
      && (find_missing (self, FALSE) >= 0
          || (int) gtk_adjustment_get_upper (self->adjustment) != get_max_top (self) + height))
    queue_fill (self);
  self->configuring = TRUE;
  gtk_adjustment_configure (self->adjustment, top, 0, get_max_top (self) + height, STEP,
                            height * 0.9, height);
  self->configuring = FALSE;
}

static void
scroll_to (RtTailList *self, int top)
{
  self->sticks = top >= get_max_top (self);
  set_anchor (self, CLAMP (top, 0, get_max_top (self)));
  queue_fill (self);
}

static void
scrolled_cb (RtTailList *self, GtkAdjustment *adjustment)
{
  double value = gtk_adjustment_get_value (adjustment);
  double end = gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_page_size (adjustment);

  if (!self->configuring)
    scroll_to (self, value + 1 >= end ? G_MAXINT : (int) value);
}

static void
items_changed_cb (RtTailList *self, guint position, guint removed, guint added)
{
  gboolean was_empty = self->slots->len == 0;

  if (removed > 0)
    g_array_remove_range (self->slots, position, removed);
  for (guint i = 0; i < added; i++)
    g_array_insert_vals (self->slots, position, &(Slot){ NULL, GUESSED_HEIGHT }, 1);
  if (self->anchor >= position + removed && !was_empty)
    self->anchor += added - removed;
  else if (self->anchor >= position)
    set_anchor (self, get_y (self, position));
  queue_fill (self);
}

void
rt_tail_list_set_model (RtTailList *self, GListModel *model, RtRowFactory factory,
                        gpointer user_data)
{
  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  g_set_object (&self->model, model);
  self->factory = factory;
  self->factory_data = user_data;
  self->sticks = TRUE;
  items_changed_cb (self, 0, self->slots->len,
                    model != NULL ? g_list_model_get_n_items (model) : 0);
  if (model != NULL)
    g_signal_connect_object (model, "items-changed", G_CALLBACK (items_changed_cb), self,
                             G_CONNECT_SWAPPED);
}

gboolean
rt_tail_list_get_sticks (RtTailList *self)
{
  return self->sticks;
}

void
rt_tail_list_set_sticks (RtTailList *self, gboolean sticks)
{
  if (self->sticks == sticks)
    return;
  set_anchor (self, get_top (self));
  self->sticks = sticks;
  queue_fill (self);
}

double
rt_tail_list_get_screens_above (RtTailList *self)
{
  return (double) get_top (self) / MAX (get_page (self), 1);
}

double
rt_tail_list_get_screens_below (RtTailList *self)
{
  return (double) (get_max_top (self) - get_top (self)) / MAX (get_page (self), 1);
}

/* Tab brings what it reaches into sight. */
static gboolean
rt_tail_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  RtTailList *self = RT_TAIL_LIST (widget);
  graphene_rect_t bounds;
  GtkWidget *focus;

  if (!GTK_WIDGET_CLASS (rt_tail_list_parent_class)->focus (widget, direction))
    return FALSE;
  focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  if (focus != NULL && focus != widget && gtk_widget_compute_bounds (focus, widget, &bounds)
      && (bounds.origin.y < 0 || bounds.origin.y > get_page (self) - STEP))
    scroll_to (self, get_top (self) + (int) bounds.origin.y - get_page (self) / 2);
  return TRUE;
}

static gboolean
key_pressed_cb (RtTailList *self, guint key, guint code, GdkModifierType state)
{
  const int moves[][2] = {
    { GDK_KEY_Up, -STEP },
    { GDK_KEY_Down, STEP },
    { GDK_KEY_Page_Up, STEP - get_page (self) },
    { GDK_KEY_Page_Down, get_page (self) - STEP },
    { GDK_KEY_Home, -get_top (self) },
    { GDK_KEY_End, get_max_top (self) },
  };
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  /* With Shift these select, and a long text scrolls by itself. */
  if ((state & (GDK_SHIFT_MASK | GDK_ALT_MASK)) != 0
      || (GTK_IS_TEXT_VIEW (focus) && GTK_IS_SCROLLED_WINDOW (gtk_widget_get_parent (focus))))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    if ((int) key == moves[i][0])
      {
        gtk_widget_grab_focus (GTK_WIDGET (self));
        scroll_to (self, get_top (self) + moves[i][1]);
        return TRUE;
      }
  return FALSE;
}

static void
rt_tail_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  RtTailList *self = RT_TAIL_LIST (object);

  if (id != PROP_VADJUSTMENT || g_value_get_object (value) == NULL)
    return;
  if (self->adjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustment, self);
  g_set_object (&self->adjustment, g_value_get_object (value));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
rt_tail_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_VADJUSTMENT)
    g_value_set_object (value, RT_TAIL_LIST (object)->adjustment);
}

static void
rt_tail_list_dispose (GObject *object)
{
  RtTailList *self = RT_TAIL_LIST (object);

  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  g_clear_object (&self->model);
  g_clear_object (&self->adjustment);
  g_clear_pointer (&self->slots, g_array_unref);
  G_OBJECT_CLASS (rt_tail_list_parent_class)->dispose (object);
}

static void
rt_tail_list_class_init (RtTailListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = rt_tail_list_set_property;
  object_class->get_property = rt_tail_list_get_property;
  object_class->dispose = rt_tail_list_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = rt_tail_list_size_allocate;
  GTK_WIDGET_CLASS (klass)->focus = rt_tail_list_focus;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_LOG);
  moved_signal = rt_signal_new ("moved", RT_TYPE_TAIL_LIST, G_TYPE_NONE);
}

static void
rt_tail_list_init (RtTailList *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_array_set_clear_func (self->slots, clear_slot);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
