#include "ui/worktrees/line-counts.h"

struct _RtLineCounts
{
  GtkBox parent_instance;
  GtkWidget *added;
  GtkWidget *removed;
};

G_DEFINE_FINAL_TYPE (RtLineCounts, rt_line_counts, GTK_TYPE_BOX)

static GtkWidget *
add_label (RtLineCounts *self, const char *color)
{
  const char *classes[] = { color, "caption-heading", "numeric", NULL };
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "css-classes", classes, "visible", FALSE, NULL);

  gtk_box_append (GTK_BOX (self), label);
  return label;
}

static void
rt_line_counts_class_init (RtLineCountsClass *klass)
{
}

static void
rt_line_counts_init (RtLineCounts *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 6);
  self->added = add_label (self, "success");
  self->removed = add_label (self, "error");
}

static void
set_count (GtkWidget *label, const char *sign, guint count)
{
  g_autofree char *text = g_strdup_printf ("%s%'u", sign, count);

  g_object_set (label, "label", text, "visible", count > 0, NULL);
}

void
rt_line_counts_set (RtLineCounts *self, guint added, guint removed)
{
  set_count (self->added, "+", added);
  set_count (self->removed, "−", removed);
}
