#include "ui/worktrees/diff-rows.h"

#include "ui/text/syntax.h"

#include <glib/gi18n.h>

/* What is added in one turn of the main loop. A row weighs as much as its text and this. */
#define BATCH_WEIGHT 6000
#define ROW_WEIGHT 40

#define MAX_COLORED_ROWS 10000
#define ROWS_FREED_AT_ONCE 1000

typedef struct
{
  const RtDiffLine *line;
  RtDiffRange range;
  const char *note;
} Row;

struct _RtDiffRows
{
  RtTextDiff *diff;
  RtCodeText *view;
  GtkTextBuffer *buffer;
  GtkTextTag *plain;
  GArray *rows;
  guint filled;
  guint fill_id;
  int wanted_top; /* The place to go back to, or 0. */
};

static void
plan_line (RtDiffRows *self, const RtDiffLine *line)
{
  Row row = { line };

  do
    {
      row.range = rt_code_text_next_row (line->text, row.range.end);
      g_array_append_val (self->rows, row);
    }
  while (line->text[row.range.end] != '\0' && line->text[row.range.end] != '\n');
  if (line->no_newline && line->kind != RT_DIFF_SAME)
    g_array_append_vals (self->rows, &(Row){ .note = _ ("No line break at the end") }, 1);
}

/* Returns the highest line number. */
static guint
plan (RtDiffRows *self)
{
  guint highest = 1;

  for (guint i = 0; i < self->diff->hunks->len; i++)
    {
      const RtDiffHunk *hunk = &g_array_index (self->diff->hunks, RtDiffHunk, i);

      if (i > 0)
        g_array_append_vals (self->rows, &(Row){ .note = "⋯" }, 1);
      for (guint j = 0; j < hunk->lines->len; j++)
        plan_line (self, &g_array_index (hunk->lines, RtDiffLine, j));
      highest = MAX (hunk->old_start + hunk->old_count, hunk->new_start + hunk->new_count);
    }
  return highest;
}

static void
go_to_row (RtDiffRows *self, int row)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (self->buffer, &iter, row);
  gtk_text_buffer_place_cursor (self->buffer, &iter);
  if (row > 0)
    gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self->view),
                                  gtk_text_buffer_get_insert (self->buffer), 0, TRUE, 0, 0);
}

static gboolean
fill (RtDiffRows *self)
{
  gboolean first = self->filled == 0;
  int offset = gtk_text_buffer_get_char_count (self->buffer);
  GtkTextIter start, end;

  for (guint weight = 0; weight < BATCH_WEIGHT && self->filled < self->rows->len;)
    {
      const Row *row = &g_array_index (self->rows, Row, self->filled++);

      if (row->line != NULL)
        rt_code_text_append (self->view, row->line, row->range);
      else
        rt_code_text_append_note (self->view, row->note);
      weight += ROW_WEIGHT + row->range.end - row->range.start;
    }
  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, offset);
  gtk_text_buffer_get_end_iter (self->buffer, &end);
  gtk_text_buffer_apply_tag (self->buffer, self->plain, &start, &end);
  if (first)
    go_to_row (self, 0);
  if (self->wanted_top > 0 && self->filled >= MIN (self->rows->len, (guint) self->wanted_top + 1))
    {
      go_to_row (self, self->wanted_top);
      self->wanted_top = 0;
    }
  return self->filled < self->rows->len;
}

static gboolean
fill_cb (gpointer data)
{
  RtDiffRows *self = data;

  if (!fill (self))
    self->fill_id = 0;
  return self->fill_id != 0;
}

static int
get_top_row (RtDiffRows *self)
{
  GdkRectangle visible;
  GtkTextIter iter;

  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self->view), &visible);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self->view), &iter, visible.y, NULL);
  return gtk_text_iter_get_line (&iter);
}

RtDiffRows *
rt_diff_rows_new (RtTextDiff *diff, const char *file, RtDiffRows *before)
{
  RtDiffRows *self = g_new0 (RtDiffRows, 1);

  self->diff = rt_text_diff_ref (diff);
  self->view = g_object_ref_sink (rt_code_text_new ());
  self->buffer = g_object_ref (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view)));

  /* Hunks are not whole programs, so what the syntax marks as a mistake is none. */
  self->plain =
      gtk_text_buffer_create_tag (self->buffer, NULL, "underline", PANGO_UNDERLINE_NONE, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->wanted_top = before != NULL ? get_top_row (before) : 0;
  rt_code_text_show_gutter (self->view, plan (self));
  if (fill (self))
    self->fill_id = g_idle_add_full (G_PRIORITY_LOW, fill_cb, self, NULL);
  if (self->rows->len <= MAX_COLORED_ROWS)
    rt_syntax_set_language (GTK_SOURCE_BUFFER (self->buffer), file);
  return self;
}

static gboolean
drain_cb (gpointer view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter start, end;

  gtk_text_buffer_get_start_iter (buffer, &start);
  if (!gtk_text_buffer_get_iter_at_line (buffer, &end, ROWS_FREED_AT_ONCE))
    return G_SOURCE_REMOVE;
  gtk_text_buffer_delete (buffer, &start, &end);
  return G_SOURCE_CONTINUE;
}

void
rt_diff_rows_free (RtDiffRows *self)
{
  /* Freeing a huge text all at once would stall the window. */
  if (self->filled > MAX_COLORED_ROWS)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, drain_cb, g_object_ref (self->view), g_object_unref);
  g_clear_handle_id (&self->fill_id, g_source_remove);
  g_object_unref (self->view);
  g_object_unref (self->buffer);
  g_array_unref (self->rows);
  rt_text_diff_unref (self->diff);
  g_free (self);
}

GtkTextView *
rt_diff_rows_get_view (RtDiffRows *self)
{
  return GTK_TEXT_VIEW (self->view);
}

RtTextDiff *
rt_diff_rows_get_diff (RtDiffRows *self)
{
  return self->diff;
}

int
rt_diff_rows_get_cursor (RtDiffRows *self)
{
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &cursor,
                                    gtk_text_buffer_get_insert (self->buffer));
  return gtk_text_iter_get_line (&cursor);
}

const RtDiffLine *
rt_diff_rows_get_line (RtDiffRows *self, int row)
{
  return (guint) row < self->rows->len ? g_array_index (self->rows, Row, row).line : NULL;
}

int
rt_diff_rows_find (RtDiffRows *self, guint number, gboolean old)
{
  for (int row = (int) self->rows->len - 1; row >= 0; row--)
    {
      const RtDiffLine *line = rt_diff_rows_get_line (self, row);

      if (line != NULL && number == (old ? line->old_number : line->new_number))
        return row;
    }
  return -1;
}
