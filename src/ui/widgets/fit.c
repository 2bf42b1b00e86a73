#include "ui/widgets/fit.h"

/* What a dialog needs around its content. */
#define DIALOG_FRAME_HEIGHT 280
#define LEAST_HEIGHT 120
#define LEAST_WIDTH 240

struct _RtFit
{
  GtkWidget parent_instance;
  GtkWidget *scroller;
  GtkWidget *viewport;
  int max_height;
  int width; /* What it asks for, or 0 to go by its content. */
  gboolean firm;
};

enum
{
  PROP_CHILD = 1,
  PROP_MAX_HEIGHT,
  PROP_FIRM,
};

G_DEFINE_FINAL_TYPE (RtFit, rt_fit, GTK_TYPE_WIDGET)

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  RtFit *self = RT_FIT (widget);
  int content;

  gtk_widget_measure (self->scroller, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      if (self->width > 0)
        {
          *minimum = LEAST_WIDTH;
          *natural = self->width;
        }
      return;
    }
  if (for_size < 0 && self->width > 0)
    for_size = self->width;
  gtk_widget_measure (self->viewport, orientation, for_size, NULL, &content, NULL, NULL);
  *natural = MAX (*minimum, MIN (content, self->max_height));
  if (self->firm)
    *minimum = *natural;
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (RT_FIT (widget)->scroller, width, height, baseline, NULL);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

GtkWidget *
rt_fit_new (GtkWidget *child, int max_height)
{
  return g_object_new (RT_TYPE_FIT, "child", child, "max-height", max_height, NULL);
}

GtkWidget *
rt_fit_new_for_dialog (GtkWidget *parent, GtkWidget *child, int width)
{
  int height = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (parent)));
  GtkWidget *fit = rt_fit_new (child, MAX (LEAST_HEIGHT, height - DIALOG_FRAME_HEIGHT));

  RT_FIT (fit)->width = width;
  RT_FIT (fit)->firm = TRUE;
  gtk_widget_add_css_class (fit, "dialog-fit");
  return fit;
}

void
rt_fit_scroll_to_top (RtFit *self)
{
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)), 0);
}

static void
rt_fit_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RtFit *self = RT_FIT (object);

  if (id == PROP_CHILD)
    g_object_set_property (G_OBJECT (self->viewport), "child", value);
  else if (id == PROP_FIRM)
    self->firm = g_value_get_boolean (value);
  else
    self->max_height = g_value_get_int (value);
}

static void
rt_fit_dispose (GObject *object)
{
  g_clear_pointer (&RT_FIT (object)->scroller, gtk_widget_unparent);
  G_OBJECT_CLASS (rt_fit_parent_class)->dispose (object);
}

static void
rt_fit_class_init (RtFitClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = rt_fit_set_property;
  object_class->dispose = rt_fit_dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = allocate;
  widget_class->get_request_mode = get_request_mode;
  g_object_class_install_property (
      object_class, PROP_CHILD,
      g_param_spec_object ("child", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  g_object_class_install_property (object_class, PROP_MAX_HEIGHT,
                                   g_param_spec_int ("max-height", NULL, NULL, 0, G_MAXINT,
                                                     G_MAXINT,
                                                     G_PARAM_WRITABLE | G_PARAM_CONSTRUCT));
  g_object_class_install_property (
      object_class, PROP_FIRM, g_param_spec_boolean ("firm", NULL, NULL, FALSE, G_PARAM_WRITABLE));
}

static void
rt_fit_init (RtFit *self)
{
  self->viewport = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "vscroll-policy",
                                 GTK_SCROLL_NATURAL, NULL);
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->viewport, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
  gtk_widget_add_css_class (self->scroller, "fit");
  gtk_widget_set_parent (self->scroller, GTK_WIDGET (self));
}
