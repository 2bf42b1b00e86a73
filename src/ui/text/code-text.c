#include "ui/text/code-text.h"

#include "base/text.h"
#include "ui/text/syntax.h"

#define MAX_ROW_BYTES 1000
#define LONGEST_WORD_BYTES 100
#define PADDING_X 10
#define PADDING_Y 8
#define ROW_SPACING 1
#define NATURAL_WIDTH 400

typedef struct
{
  RtDiffKind kind;
  guint number;
  gboolean continued; /* It carries on a line too long for one row. */
  gboolean is_note;
} Row;

struct _RtCodeText
{
  GtkSourceView parent_instance;
  GArray *rows;
  GtkTextTag *word_tags[3]; /* By RtDiffKind. */
  GdkRGBA word_color;
  GtkTextTag *note_tag;
  guint gutter_columns;
};

G_DEFINE_FINAL_TYPE (RtCodeText, rt_code_text, GTK_SOURCE_TYPE_VIEW)

/* Translucent, so that one colour serves on light and on dark. */
static GdkRGBA
get_tint (RtDiffKind kind, float alpha)
{
  return kind == RT_DIFF_ADDED ? (GdkRGBA){ 0.18F, 0.76F, 0.42F, alpha }
                               : (GdkRGBA){ 0.96F, 0.28F, 0.27F, alpha };
}

static GtkTextBuffer *
get_buffer (RtCodeText *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

RtCodeText *
rt_code_text_new (void)
{
  g_autoptr (GtkSourceBuffer) source = rt_syntax_buffer_new ();
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (source);
  RtCodeText *self =
      g_object_new (RT_TYPE_CODE_TEXT, "buffer", buffer, "editable", FALSE, "cursor-visible", FALSE,
                    "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", PADDING_X,
                    "right-margin", PADDING_X, "top-margin", PADDING_Y, "bottom-margin", PADDING_Y,
                    "pixels-above-lines", ROW_SPACING, "pixels-below-lines", ROW_SPACING, NULL);

  for (RtDiffKind kind = RT_DIFF_ADDED; kind <= RT_DIFF_REMOVED; kind++)
    {
      GdkRGBA tint = get_tint (kind, 0.28F);

      self->word_tags[kind] =
          gtk_text_buffer_create_tag (buffer, NULL, "background-rgba", &tint, NULL);
    }
  self->note_tag = gtk_text_buffer_create_tag (buffer, NULL, "foreground", "#858585", NULL);
  return self;
}

/* Starting GtkSourceView makes GTK read the icon theme again, and measuring loads the font. */
static void
warm_up_cb (gpointer unused)
{
  g_autoptr (RtCodeText) self = g_object_ref_sink (rt_code_text_new ());
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  g_autoptr (PangoFontDescription) font = pango_font_description_copy (
      pango_context_get_font_description (pango_layout_get_context (layout)));

  pango_font_description_set_family (font, "monospace");
  pango_layout_set_font_description (layout, font);
  pango_layout_get_size (layout, NULL, NULL);
  gtk_icon_theme_has_icon (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                           "image-missing");
}

void
rt_code_text_warm_up (void)
{
  static guint once;

  if (once == 0)
    once = g_idle_add_once (warm_up_cb, NULL);
}

void
rt_code_text_show_gutter (RtCodeText *self, guint highest_number)
{
  self->gutter_columns = highest_number > 0 ? 3 : 2;
  for (; highest_number > 0; highest_number /= 10)
    self->gutter_columns++;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
insert (RtCodeText *self, const char *text, gsize length, GtkTextTag *tag)
{
  g_autofree char *piece = g_strndup (text, length);
  g_autofree char *shown = rt_text_reveal (piece);
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (get_buffer (self), &end);
  gtk_text_buffer_insert_with_tags (get_buffer (self), &end, shown, -1, tag, NULL);
}

static void
begin_row (RtCodeText *self, Row row)
{
  if (self->rows->len > 0)
    insert (self, "\n", 1, NULL);
  g_array_append_val (self->rows, row);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

RtDiffRange
rt_code_text_next_row (const char *text, guint start)
{
  guint end = start;

  while (text[end] != '\0' && text[end] != '\n'
         && (end - start < MAX_ROW_BYTES || (text[end] & 0xC0) == 0x80))
    end++;
  if (text[end] != '\0' && text[end] != '\n')
    {
      const char *space = memrchr (text + end - LONGEST_WORD_BYTES, ' ', LONGEST_WORD_BYTES);

      if (space != NULL)
        end = space + 1 - text;
    }
  return (RtDiffRange){ start, end };
}

void
rt_code_text_append (RtCodeText *self, const RtDiffLine *line, RtDiffRange range)
{
  guint number = line->kind == RT_DIFF_REMOVED ? line->old_number : line->new_number;

  begin_row (self, (Row){ line->kind, number, range.start > 0 });
  for (guint i = 0; line->words != NULL && i < line->words->len; i++)
    {
      RtDiffRange word = g_array_index (line->words, RtDiffRange, i);
      guint start = CLAMP (word.start, range.start, range.end);
      guint end = CLAMP (word.end, range.start, range.end);

      insert (self, line->text + range.start, start - range.start, NULL);
      insert (self, line->text + start, end - start, self->word_tags[line->kind]);
      range.start = end;
    }
  insert (self, line->text + range.start, range.end - range.start, NULL);
}

void
rt_code_text_append_note (RtCodeText *self, const char *note)
{
  begin_row (self, (Row){ .kind = RT_DIFF_SAME, .is_note = TRUE });
  insert (self, note, strlen (note), self->note_tag);
}

static Row *
get_row (RtCodeText *self, const GtkTextIter *iter)
{
  return &g_array_index (self->rows, Row, gtk_text_iter_get_line (iter));
}

static void
snapshot_row (RtCodeText *self, GtkSnapshot *snapshot, const GtkTextIter *iter, PangoLayout *layout)
{
  static const char *const signs[] = { " ", "+", "−" };
  Row *row = get_row (self, iter);
  GdkRGBA color = get_tint (row->kind, 0.13F);
  g_autofree char *mark = NULL;
  int y;
  int height;

  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), iter, &y, &height);
  if (row->kind != RT_DIFF_SAME)
    gtk_snapshot_append_color (
        snapshot, &color,
        &GRAPHENE_RECT_INIT (0, y, gtk_widget_get_width (GTK_WIDGET (self)), height));
  if (row->continued || row->is_note)
    return;
  mark = self->gutter_columns > 2 ? g_strdup_printf ("%*u %s", (int) self->gutter_columns - 3,
                                                     row->number, signs[row->kind])
                                  : g_strdup (signs[row->kind]);
  pango_layout_set_text (layout, mark, -1);
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &color);
  color.alpha *= 0.55F;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (PADDING_X, y + ROW_SPACING));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
rt_code_text_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  RtCodeText *self = RT_CODE_TEXT (view);
  g_autoptr (PangoLayout) layout = NULL;
  GdkRectangle visible;
  GtkTextIter iter;
  GtkTextIter last;

  if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT || self->gutter_columns == 0 || self->rows->len == 0)
    return;
  layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &iter, visible.y, NULL);
  gtk_text_view_get_line_at_y (view, &last, visible.y + visible.height, NULL);
  for (int line = gtk_text_iter_get_line (&iter); line <= gtk_text_iter_get_line (&last); line++)
    {
      gtk_text_iter_set_line (&iter, line);
      snapshot_row (self, snapshot, &iter, layout);
    }
}

static int
measure_left_margin (RtCodeText *self)
{
  g_autofree char *columns = g_strnfill (self->gutter_columns, '0');
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), columns);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return PADDING_X + width;
}

/* GtkTextView learns its height only after it has been given a width, which makes a list jump. */
static int
measure_height (RtCodeText *self, int width)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  int height = 2 * PADDING_Y;
  GtkTextIter start;

  /* One pixel is kept for the cursor. */
  width -= measure_left_margin (self) + PADDING_X + 1;
  pango_layout_set_width (layout, MAX (width, 1) * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  for (guint row = 0; row < self->rows->len; row++)
    {
      g_autofree char *text = NULL;
      GtkTextIter end;
      int row_height;

      gtk_text_buffer_get_iter_at_line (get_buffer (self), &start, (int) row);
      end = start;
      if (!gtk_text_iter_ends_line (&end))
        gtk_text_iter_forward_to_line_end (&end);
      text = gtk_text_iter_get_text (&start, &end);
      pango_layout_set_text (layout, text, -1);
      pango_layout_get_size (layout, NULL, &row_height);
      height += PANGO_PIXELS (row_height) + 2 * ROW_SPACING;
    }
  return height;
}

static void
rt_code_text_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = 120;
      *natural = NATURAL_WIDTH;
    }
  else if (GTK_IS_SCROLLED_WINDOW (gtk_widget_get_parent (widget)))
    *minimum = *natural = 0;
  else
    *minimum = *natural = measure_height (RT_CODE_TEXT (widget), for_size < 0 ? 10000 : for_size);
}

static GtkSizeRequestMode
rt_code_text_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
rt_code_text_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_text_view_set_left_margin (GTK_TEXT_VIEW (widget),
                                 measure_left_margin (RT_CODE_TEXT (widget)));
  GTK_WIDGET_CLASS (rt_code_text_parent_class)->size_allocate (widget, width, height, baseline);
}

/* The breaks that only cut a long line into rows are left out. */
static void
rt_code_text_copy_clipboard (GtkTextView *view)
{
  RtCodeText *self = RT_CODE_TEXT (view);
  g_autoptr (GString) text = g_string_new (NULL);
  GtkTextIter from;
  GtkTextIter end;

  if (!gtk_text_buffer_get_selection_bounds (get_buffer (self), &from, &end))
    return;
  while (gtk_text_iter_compare (&from, &end) < 0)
    {
      GtkTextIter to = from;
      g_autofree char *piece = NULL;

      gtk_text_iter_forward_line (&to);
      if (gtk_text_iter_compare (&to, &end) > 0)
        to = end;
      piece = gtk_text_iter_get_text (&from, &to);
      g_string_append (text, piece);
      if (g_str_has_suffix (piece, "\n") && get_row (self, &to)->continued)
        g_string_truncate (text, text->len - 1);
      from = to;
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (view)), text->str);
}

/* Some colours of the syntax cannot be read on the tint of a changed word. */
static void
rt_code_text_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  RtCodeText *self = RT_CODE_TEXT (widget);
  GdkRGBA color;

  GTK_WIDGET_CLASS (rt_code_text_parent_class)->css_changed (widget, change);
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (self->word_tags[RT_DIFF_ADDED] == NULL || gdk_rgba_equal (&color, &self->word_color))
    return;
  self->word_color = color;
  for (RtDiffKind kind = RT_DIFF_ADDED; kind <= RT_DIFF_REMOVED; kind++)
    g_object_set (self->word_tags[kind], "foreground-rgba", &color, NULL);
}

static void
rt_code_text_finalize (GObject *object)
{
  g_array_unref (RT_CODE_TEXT (object)->rows);
  G_OBJECT_CLASS (rt_code_text_parent_class)->finalize (object);
}

static void
rt_code_text_class_init (RtCodeTextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_code_text_finalize;
  GTK_WIDGET_CLASS (klass)->measure = rt_code_text_measure;
  GTK_WIDGET_CLASS (klass)->get_request_mode = rt_code_text_get_request_mode;
  GTK_WIDGET_CLASS (klass)->size_allocate = rt_code_text_size_allocate;
  GTK_WIDGET_CLASS (klass)->css_changed = rt_code_text_css_changed;
  GTK_TEXT_VIEW_CLASS (klass)->copy_clipboard = rt_code_text_copy_clipboard;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = rt_code_text_snapshot_layer;
}

static void
rt_code_text_init (RtCodeText *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
}
