#include "ui/plugins/lines.h"

/* What a dialog needs around its scroller. */
#define DIALOG_FRAME_HEIGHT 280
#define LEAST_HEIGHT 120
#define LEAST_WIDTH 240

void
rt_list_set_placeholder (GtkListBox *list, const char *text)
{
  GtkWidget *label = rt_literal_label_new (text, "list-placeholder");

  g_object_set (label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_list_box_set_placeholder (list, label);
}

void
rt_list_set_lines (GtkListBox *list, const char *const *lines)
{
  const char *const *shown = g_object_get_data (G_OBJECT (list), "lines");

  if (shown != NULL && g_strv_equal (shown, lines))
    return;
  g_object_set_data_full (G_OBJECT (list), "lines", g_strdupv ((GStrv) lines),
                          (GDestroyNotify) g_strfreev);
  rt_list_clear (list);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child",
                                     rt_literal_label_new (lines[i], "plugin-line"), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, lines[i],
                                      -1);
      gtk_list_box_append (list, row);
    }
  gtk_widget_set_visible (GTK_WIDGET (list), lines[0] != NULL);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *scroller)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window alone asks for the height of its text before wrapping. */
static void
measure_scroller (GtkWidget *scroller, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  const GtkRequisition *room = g_object_get_data (G_OBJECT (scroller), "room");
  GtkWidget *window = adw_bin_get_child (ADW_BIN (scroller));
  int height;

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = LEAST_WIDTH;
      *natural = room->width;
      return;
    }
  gtk_widget_measure (gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (window)), orientation,
                      for_size < 0 ? room->width : for_size, NULL, &height, NULL, NULL);
  gtk_widget_measure (window, orientation, -1, minimum, NULL, NULL, NULL);
  *minimum = *natural = MAX (*minimum, MIN (height, room->height));
}

static void
allocate_scroller (GtkWidget *scroller, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (scroller)), width, height, baseline, NULL);
}

GtkWidget *
rt_scroller_new (GtkWidget *parent, GtkWidget *content, int width)
{
  int height = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (parent)));
  GtkRequisition room = { width, MAX (LEAST_HEIGHT, height - DIALOG_FRAME_HEIGHT) };
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", content, NULL);

  /* A scrollbar that stays in sight says that there is more to read. */
  GtkWidget *window = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                    "overlay-scrolling", FALSE, "child", viewport, NULL);
  GtkWidget *scroller = g_object_new (ADW_TYPE_BIN, "child", window, NULL);

  gtk_widget_add_css_class (scroller, "plugin-scroller");
  g_object_set_data_full (G_OBJECT (scroller), "room", g_memdup2 (&room, sizeof room), g_free);
  gtk_widget_set_layout_manager (
      scroller, gtk_custom_layout_new (get_request_mode, measure_scroller, allocate_scroller));
  return scroller;
}
