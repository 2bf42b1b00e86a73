#include "ui/text/markdown-view.h"

#include "ui/text/code-view.h"
#include "ui/text/markdown.h"
#include "ui/text/pieces.h"

#include <glib/gi18n.h>

/* A longer text is shown as it was written. */
#define MAX_BYTES (256 << 10)

/* A longer paragraph would stall a label. */
#define PARAGRAPH_BYTES (20 << 10)

/* How much is laid out at once, in short labels. */
#define BATCH 120
#define CODE_COST 12
#define CODE_ROWS 40
#define INDENT 22
#define MAX_DEPTH 6

typedef struct
{
  GArray *blocks;
  guint next;
  GtkGrid *table;
} Progress;

static GtkWidget *
text_new (const RtBlock *block)
{
  GtkWidget *label = rt_paragraph_new (NULL);

  gtk_label_set_markup (GTK_LABEL (label), block->text->str);
  if (block->text->len > PARAGRAPH_BYTES)
    {
      g_autoptr (GtkWidget) unused = g_object_ref_sink (label);

      return rt_code_view_new (_ ("Text"), gtk_label_get_text (GTK_LABEL (label)), NULL, CODE_ROWS);
    }
  return label;
}

static void
add_cell (GtkGrid *table, const RtBlock *block)
{
  GtkWidget *cell = text_new (block);

  if (GTK_IS_LABEL (cell))
    {
      int length = (int) g_utf8_strlen (gtk_label_get_text (GTK_LABEL (cell)), 200);

      /* Columns give way down to a few words, and then the table scrolls. */
      g_object_set (cell, "xalign", block->align, "width-chars", MIN (length, 12), NULL);
    }
  if (block->heading > 0)
    gtk_widget_add_css_class (cell, "heading");
  gtk_grid_attach (table, cell, (int) block->column, (int) block->row, 1, 1);
}

static GtkWidget *
block_new (Progress *progress, const RtBlock *block)
{
  static const char *const headings[] = { NULL, "h1", "h2", "h3" };
  GtkWidget *widget;

  if (block->kind == RT_BLOCK_CODE)
    return rt_code_view_new (_ ("Code"), block->text->str, block->language, CODE_ROWS);
  if (block->kind == RT_BLOCK_RULE)
    return gtk_separator_new (GTK_ORIENTATION_HORIZONTAL);
  if (block->kind == RT_BLOCK_CELL)
    {
      progress->table = GTK_GRID (gtk_grid_new ());
      add_cell (progress->table, block);
      return rt_sideways_new (GTK_WIDGET (progress->table));
    }
  widget = text_new (block);
  if (block->heading > 0)
    gtk_widget_add_css_class (widget, headings[MIN (block->heading, 3)]);
  return widget;
}

static int
get_gap_above (const RtBlock *block, const RtBlock *previous)
{
  if (previous == NULL)
    return 0;
  if (block->kind == RT_BLOCK_TEXT && block->heading > 0)
    return 16;
  return block->marker != NULL && previous->depth > 0 ? 4 : 10;
}

static void
add_block (GtkBox *view, Progress *progress, const RtBlock *block)
{
  GtkWidget *widget = block_new (progress, block);
  int indent = (int) MIN (block->depth, MAX_DEPTH) * INDENT;

  if (block->marker != NULL)
    {
      GtkWidget *item = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

      gtk_box_append (GTK_BOX (item),
                      g_object_new (GTK_TYPE_LABEL, "label", block->marker, "xalign", 1.0F,
                                    "valign", GTK_ALIGN_START, "width-request", INDENT - 6,
                                    "css-classes", (const char *[]){ "dim-label", "numeric", NULL },
                                    NULL));
      gtk_box_append (GTK_BOX (item), widget);
      gtk_widget_set_hexpand (widget, TRUE);
      widget = item;
      indent -= INDENT;
    }
  if (block->quoted)
    gtk_widget_add_css_class (widget, "quoted");
  gtk_widget_set_margin_start (widget, indent);
  gtk_widget_set_margin_top (widget, get_gap_above (block, progress->next > 0 ? block - 1 : NULL));
  gtk_box_append (view, widget);
}

static void add_batch (GtkBox *view);

static void
show_more_cb (GtkBox *view, GtkWidget *button)
{
  gtk_box_remove (view, button);
  add_batch (view);
}

static void
add_batch (GtkBox *view)
{
  Progress *progress = g_object_get_data (G_OBJECT (view), "progress");
  GtkWidget *more;

  for (gsize cost = 0; progress->next < progress->blocks->len && cost < BATCH; progress->next++)
    {
      const RtBlock *block = &g_array_index (progress->blocks, RtBlock, progress->next);

      cost += block->kind == RT_BLOCK_CODE ? CODE_COST : 1 + block->text->len / 300;
      if (block->kind == RT_BLOCK_CELL && block->row + block->column > 0)
        add_cell (progress->table, block);
      else
        add_block (view, progress, block);
    }
  if (progress->next == progress->blocks->len)
    return;
  more = rt_show_more_new (_ ("Show More"));
  g_signal_connect_swapped (more, "clicked", G_CALLBACK (show_more_cb), view);
  gtk_box_append (view, more);
}

static void
progress_free (gpointer data)
{
  g_array_unref (((Progress *) data)->blocks);
  g_free (data);
}

GtkWidget *
rt_markdown_view_new (const char *text)
{
  GtkWidget *view;
  Progress progress = { NULL };

  if (text == NULL || strnlen (text, MAX_BYTES) < MAX_BYTES)
    progress.blocks = rt_markdown_parse (text != NULL ? text : "");
  if (progress.blocks == NULL)
    return rt_code_view_new (_ ("Text"), text, NULL, RT_CODE_VIEW_ROWS);
  view = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (view, "markdown");
  g_object_set_data_full (G_OBJECT (view), "progress", g_memdup2 (&progress, sizeof progress),
                          progress_free);
  add_batch (GTK_BOX (view));
  return view;
}
