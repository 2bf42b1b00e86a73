#include "ui/worktrees/file-row.h"

#include "base/text.h"
#include "ui/pages.h"
#include "ui/widgets/badge.h"
#include "ui/worktrees/line-counts.h"

#include <glib/gi18n.h>

#define FOLDER_ALPHA (G_MAXUINT16 * 55 / 100)

struct _RtFileRow
{
  GtkBox parent_instance;
  RtComments *comments;
  RtChange *change;
  GtkWidget *kind;
  GtkLabel *name;
  GtkWidget *drafts;
  RtLineCounts *counts;
};

G_DEFINE_FINAL_TYPE (RtFileRow, rt_file_row, GTK_TYPE_BOX)

/* The letters are git's own. */
static const struct
{
  const char *letter, *color, *description;
} kinds[] = {
  [RT_CHANGE_ADDED] = { "A", "success", N_ ("%s, added") },
  [RT_CHANGE_MODIFIED] = { "M", "accent", N_ ("%s, modified") },
  [RT_CHANGE_DELETED] = { "D", "error", N_ ("%s, deleted") },
  [RT_CHANGE_RENAMED] = { "R", "warning", N_ ("%s, renamed") },
};

static void
update_drafts (RtFileRow *self)
{
  JsonArray *drafts = rt_comments_get_drafts (self->comments);
  guint count = 0;

  for (guint i = 0; self->change != NULL && i < rt_json_length (drafts); i++)
    count += rt_json_string_is (rt_json_object_at (drafts, i), "file", self->change->path);
  rt_badge_set_count (self->drafts, count);
}

/* The name comes first, so that it is the folder that a narrow list cuts. */
static void
show_name (RtFileRow *self)
{
  g_autofree char *path = rt_text_reveal_line (self->change->path);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *slash = strrchr (path, '/');
  const char *name = slash != NULL ? slash + 1 : path;
  g_autofree char *text =
      g_strdup_printf ("%s  %.*s", name, slash ? (int) (slash - path) : 0, path);
  PangoAttribute *folder[] = { pango_attr_foreground_alpha_new (FOLDER_ALPHA),
                               pango_attr_scale_new (PANGO_SCALE_SMALL) };

  for (guint i = 0; i < G_N_ELEMENTS (folder); i++)
    {
      folder[i]->start_index = strlen (name);
      pango_attr_list_insert (attributes, folder[i]);
    }
  gtk_label_set_text (self->name, text);
  gtk_label_set_attributes (self->name, attributes);
}

static void
rt_file_row_dispose (GObject *object)
{
  g_clear_object (&RT_FILE_ROW (object)->change);
  G_OBJECT_CLASS (rt_file_row_parent_class)->dispose (object);
}

static void
rt_file_row_class_init (RtFileRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_file_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/worktrees/file-row.ui");
  gtk_widget_class_bind_template_child (widget_class, RtFileRow, kind);
  gtk_widget_class_bind_template_child (widget_class, RtFileRow, name);
  gtk_widget_class_bind_template_child (widget_class, RtFileRow, counts);
}

static void
rt_file_row_init (RtFileRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->drafts = rt_badge_new ();
  gtk_box_insert_child_after (GTK_BOX (self), self->drafts, GTK_WIDGET (self->name));
}

GtkWidget *
rt_file_row_new (RtComments *comments)
{
  RtFileRow *self = g_object_new (RT_TYPE_FILE_ROW, NULL);

  self->comments = comments;
  g_signal_connect_object (comments, "changed", G_CALLBACK (update_drafts), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
rt_file_row_set_change (RtFileRow *self, RtChange *change)
{
  const char *classes[] = { "change-kind", kinds[change->kind].color, NULL };
  g_autofree char *title = rt_change_dup_title (change);
  g_autofree char *label = g_strdup_printf (_ (kinds[change->kind].description), title);

  g_set_object (&self->change, change);
  g_object_set (self->kind, "label", kinds[change->kind].letter, "css-classes", classes, NULL);
  show_name (self);
  rt_line_counts_set (self->counts, change->added, change->removed);
  update_drafts (self);

  /* The list's own item is what takes the keyboard. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}
