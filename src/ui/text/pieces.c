#include "ui/text/pieces.h"

#include "ui/widgets/box.h"

#include <adwaita.h>

GtkWidget *
rt_paragraph_new (const char *text)
{
  GtkWidget *label = rt_literal_label_new (text != NULL ? text : "", NULL);

  g_object_set (label, "selectable", TRUE, "yalign", 0.0F, NULL);
  return label;
}

GtkWidget *
rt_show_more_new (const char *label)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "halign", GTK_ALIGN_START, "margin-top", 4,
                       "css-classes", (const char *[]){ "flat", "show-more", NULL }, NULL);
}

static GtkSizeRequestMode
get_sideways_mode (GtkWidget *bin)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window would measure its child's height for no particular width. */
static void
measure_sideways (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *scroller = adw_bin_get_child (ADW_BIN (bin));
  GtkWidget *viewport = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  int least_width;

  gtk_widget_measure (viewport, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, natural, NULL, NULL);
  gtk_widget_measure (scroller, orientation, -1, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      int height;

      gtk_widget_measure (viewport, orientation, for_size < 0 ? -1 : MAX (for_size, least_width),
                          &height, NULL, NULL, NULL);
      *minimum = *natural = MAX (*minimum, height);
    }
  *natural = MAX (*natural, *minimum);
}

static void
allocate_sideways (GtkWidget *bin, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (bin)), width, height, baseline, NULL);
}

GtkWidget *
rt_sideways_new (GtkWidget *child)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy",
                                      GTK_POLICY_NEVER, "child", child, NULL);
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "child", scroller, NULL);

  gtk_widget_set_layout_manager (
      bin, gtk_custom_layout_new (get_sideways_mode, measure_sideways, allocate_sideways));
  return bin;
}
