#include "ui/text/code-view.h"

#include "ui/pages.h"
#include "ui/text/code-text.h"
#include "ui/text/syntax.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* A piece of a long line counts as a row for each this many bytes, since it will wrap. */
#define ROW_BYTES 100
#define SCROLLER_HEIGHT 420

struct _RtCodeView
{
  GtkBox parent_instance;
  GtkOverlay *overlay;
  GtkWidget *copy;
  GtkWidget *more;
  RtCodeText *view;
  guint filling;

  char *text; /* One of these two is set. */
  RtTextDiff *diff;
  guint hunk;
  guint line;   /* Within the hunk; or in `text`, the offset of the line. */
  guint offset; /* Within the line. */
  guint number; /* Of the line in `text`. */
};

G_DEFINE_FINAL_TYPE (RtCodeView, rt_code_view, GTK_TYPE_BOX)

static RtDiffHunk *
get_hunk (RtCodeView *self, guint index)
{
  return &g_array_index (self->diff->hunks, RtDiffHunk, index);
}

static gboolean
has_more (RtCodeView *self)
{
  return self->diff != NULL ? self->hunk < self->diff->hunks->len : self->text[self->line] != '\0';
}

/* Returns its length. `offset` is back at 0 once the line is complete. */
static guint
append_piece (RtCodeView *self, const RtDiffLine *line)
{
  RtDiffRange piece = rt_code_text_next_row (line->text, self->offset);
  char next = line->text[piece.end];

  rt_code_text_append (self->view, line, piece);
  self->offset = next == '\0' || next == '\n' ? 0 : piece.end;
  return piece.end - piece.start;
}

static guint
append_from_text (RtCodeView *self)
{
  guint before = self->offset;
  guint length;

  self->number += before == 0;
  length = append_piece (
      self, &(RtDiffLine){ .text = self->text + self->line, .new_number = self->number });
  if (self->offset == 0)
    self->line += before + length + (self->text[self->line + before + length] == '\n');
  return length;
}

static guint
append_from_diff (RtCodeView *self)
{
  RtDiffHunk *hunk = get_hunk (self, self->hunk);
  RtDiffLine *line = &g_array_index (hunk->lines, RtDiffLine, self->line);
  guint length;

  if (self->line == 0 && self->offset == 0 && self->hunk > 0)
    rt_code_text_append_note (self->view, "⋯");
  length = append_piece (self, line);
  if (self->offset > 0)
    return length;

  /* Else a change to nothing but the last line break would look like no change. */
  if (line->no_newline && line->kind != RT_DIFF_SAME && self->diff->removed > 0)
    rt_code_text_append_note (self->view, _ ("No line break at the end"));
  if (++self->line == hunk->lines->len)
    {
      self->line = 0;
      self->hunk++;
    }
  return length;
}

static void
append_rows (RtCodeView *self, guint rows)
{
  for (guint count = 0; count < rows && has_more (self);)
    count +=
        1 + (self->diff != NULL ? append_from_diff (self) : append_from_text (self)) / ROW_BYTES;
}

static guint
count_lines_left (RtCodeView *self)
{
  guint count = 0;

  if (self->diff != NULL)
    {
      for (guint i = self->hunk; i < self->diff->hunks->len; i++)
        count += get_hunk (self, i)->lines->len;
      return count - self->line;
    }
  for (const char *at = self->text + self->line; *at != '\0'; count++)
    {
      at = strchrnul (at, '\n');
      at += *at == '\n';
    }
  return count;
}

static gboolean
fill_cb (gpointer user_data)
{
  RtCodeView *self = user_data;

  append_rows (self, RT_CODE_VIEW_ROWS);
  if (has_more (self))
    return G_SOURCE_CONTINUE;
  self->filling = 0;
  return G_SOURCE_REMOVE;
}

static void
show_all_cb (RtCodeView *self)
{
  g_autoptr (RtCodeText) view = g_object_ref (self->view);
  GtkWidget *scroller;

  gtk_widget_hide (self->more);
  append_rows (self, RT_CODE_VIEW_ROWS);
  if (!has_more (self))
    return;
  gtk_source_buffer_set_highlight_syntax (
      GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view))), FALSE);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                           "overlay-scrolling", FALSE, "height-request", SCROLLER_HEIGHT, NULL);
  gtk_overlay_set_child (self->overlay, scroller);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), GTK_WIDGET (view));
  self->filling = g_idle_add_full (G_PRIORITY_LOW, fill_cb, self, NULL);
}

static void
copy_cb (RtCodeView *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->text);
  rt_toast (GTK_WIDGET (self), _ ("Copied"));
}

static GtkWidget *
start (RtCodeView *self, const char *label, const char *language, guint rows)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  g_autofree char *offer = NULL;
  GtkTextIter first;
  guint left;

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  append_rows (self, rows);

  /* The button would take as much room as these. */
  if (count_lines_left (self) <= 2)
    append_rows (self, 2);
  gtk_text_buffer_get_start_iter (buffer, &first);
  gtk_text_buffer_place_cursor (buffer, &first);
  rt_syntax_set_language (GTK_SOURCE_BUFFER (buffer), language);
  left = count_lines_left (self);
  offer =
      self->offset > 0 && left == 1
          ? g_strdup (_ ("Show the Rest of This Line"))
          : g_strdup_printf (ngettext ("Show %'u More Line", "Show %'u More Lines", left), left);
  gtk_button_set_label (GTK_BUTTON (self->more), offer);
  gtk_widget_set_visible (self->more, left > 0);
  return GTK_WIDGET (self);
}

static gboolean
has_cut_line (const char *text)
{
  guint end = rt_code_text_next_row (text, 0).end;

  while (text[end] == '\n')
    end = rt_code_text_next_row (text, end + 1).end;
  return text[end] != '\0';
}

GtkWidget *
rt_code_view_new (const char *label, const char *text, const char *language, guint rows)
{
  RtCodeView *self = g_object_new (RT_TYPE_CODE_VIEW, NULL);

  self->text = g_strdup (text);

  /* Numbers tell the text's own line breaks from those that cut a long line into rows. */
  if (has_cut_line (text))
    rt_code_text_show_gutter (self->view, count_lines_left (self));
  return start (self, label, language, rows);
}

GtkWidget *
rt_code_view_new_diff (const char *label, RtTextDiff *diff, const char *language, guint rows,
                       gboolean numbered)
{
  RtCodeView *self = g_object_new (RT_TYPE_CODE_VIEW, NULL);
  guint highest = 0;

  self->diff = rt_text_diff_ref (diff);
  if (numbered && diff->hunks->len > 0)
    {
      RtDiffHunk *last = get_hunk (self, diff->hunks->len - 1);

      highest = MAX (last->old_start + last->old_count, last->new_start + last->new_count) - 1;
    }
  rt_code_text_show_gutter (self->view, highest);
  gtk_widget_hide (self->copy);
  return start (self, label, language, rows);
}

static void
rt_code_view_dispose (GObject *object)
{
  RtCodeView *self = RT_CODE_VIEW (object);

  g_clear_handle_id (&self->filling, g_source_remove);
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->diff, rt_text_diff_unref);
  G_OBJECT_CLASS (rt_code_view_parent_class)->dispose (object);
}

static void
rt_code_view_class_init (RtCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_code_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/text/code-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtCodeView, overlay);
  gtk_widget_class_bind_template_child (widget_class, RtCodeView, copy);
  gtk_widget_class_bind_template_child (widget_class, RtCodeView, more);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_all_cb);
}

static void
rt_code_view_init (RtCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = rt_code_text_new ();
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->view));
}
