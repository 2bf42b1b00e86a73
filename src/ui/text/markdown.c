#include "ui/text/markdown.h"

#include "base/text.h"

#include <md4c.h>
#include <pango/pango.h>

/* Markup parsers refuse deep nesting. */
#define MAX_SPANS 16

/* A short text can stand for far more: a table's missing cells, or a link's address at each use. */
#define MAX_BLOCKS 50000
#define MAX_ADDRESS_BYTES (1 << 20)

typedef struct
{
  GArray *blocks;
  gboolean in_block;
  GArray *lists; /* For each open list, its next number, or -1 for bullets. */
  char *marker;
  guint quotes;
  guint row;
  guint column;
  gsize address_bytes;
  GPtrArray *closers; /* Of the open spans. */
  guint link_depth;   /* The length of `closers` with the open link, or 0. */
} Parse;

static RtBlock *
last_block (Parse *parse)
{
  return &g_array_index (parse->blocks, RtBlock, parse->blocks->len - 1);
}

static RtBlock *
begin_block (Parse *parse, RtBlockKind kind)
{
  RtBlock block = { kind, g_string_new (NULL), .depth = parse->lists->len,
                    .marker = g_steal_pointer (&parse->marker), .quoted = parse->quotes > 0 };

  g_array_append_val (parse->blocks, block);
  parse->in_block = TRUE;
  return last_block (parse);
}

/* The items of a tight list hold their text with no paragraph around it. */
static RtBlock *
get_block (Parse *parse)
{
  return parse->in_block ? last_block (parse) : begin_block (parse, RT_BLOCK_TEXT);
}

static void
begin_item (Parse *parse, const MD_BLOCK_LI_DETAIL *item)
{
  gint64 *number = &g_array_index (parse->lists, gint64, parse->lists->len - 1);

  if (item->is_task)
    parse->marker = g_strdup (item->task_mark == ' ' ? "☐" : "☑");
  else if (*number >= 0)
    parse->marker = g_strdup_printf ("%" G_GINT64_FORMAT ".", (*number)++);
  else
    parse->marker = g_strdup (parse->lists->len % 2 == 1 ? "•" : "◦");
}

static void
begin_list (Parse *parse, gint64 first_number)
{
  if (parse->marker != NULL)
    begin_block (parse, RT_BLOCK_TEXT);
  parse->in_block = FALSE;
  g_array_append_val (parse->lists, first_number);
}

static void
begin_cell (Parse *parse, gboolean in_head, MD_ALIGN align)
{
  RtBlock *cell = begin_block (parse, RT_BLOCK_CELL);

  cell->heading = in_head;
  cell->row = parse->row;
  cell->column = parse->column++;
  cell->align = align == MD_ALIGN_RIGHT ? 1 : 0.5F * (align == MD_ALIGN_CENTER);
}

static char *
dup_attribute (const MD_ATTRIBUTE *attribute)
{
  g_autoptr (GString) text = g_string_new_len (attribute->text, attribute->size);

  g_string_replace (text, "&amp;", "&", 0);
  return rt_text_reveal_line (text->str);
}

static void
close_span (Parse *parse)
{
  if (parse->closers->len == parse->link_depth)
    parse->link_depth = 0;
  if (parse->closers->len > 0)
    g_string_append (get_block (parse)->text,
                     g_ptr_array_steal_index (parse->closers, parse->closers->len - 1));
}

/* md4c 0.4 can leave a span open where it crosses a link. */
static void
close_all_spans (Parse *parse)
{
  while (parse->closers->len > 0)
    close_span (parse);
}

/* What a callback returns: a negative number ends the parse. */
static int
check_size (Parse *parse)
{
  return parse->blocks->len > MAX_BLOCKS || parse->address_bytes > MAX_ADDRESS_BYTES ? -1 : 0;
}

static int
enter_block_cb (MD_BLOCKTYPE type, void *detail, void *data)
{
  Parse *parse = data;

  close_all_spans (parse);
  parse->in_block = FALSE;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    begin_list (parse, type == MD_BLOCK_OL ? (gint64) ((MD_BLOCK_OL_DETAIL *) detail)->start : -1);
  else if (type == MD_BLOCK_LI)
    begin_item (parse, detail);
  else if (type == MD_BLOCK_QUOTE)
    parse->quotes++;
  else if (type == MD_BLOCK_H)
    begin_block (parse, RT_BLOCK_TEXT)->heading = ((MD_BLOCK_H_DETAIL *) detail)->level;
  else if (type == MD_BLOCK_CODE)
    begin_block (parse, RT_BLOCK_CODE)->language =
        dup_attribute (&((MD_BLOCK_CODE_DETAIL *) detail)->lang);
  else if (type == MD_BLOCK_HR)
    begin_block (parse, RT_BLOCK_RULE);
  else if (type == MD_BLOCK_TABLE)
    parse->row = 0;
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    begin_cell (parse, type == MD_BLOCK_TH, ((MD_BLOCK_TD_DETAIL *) detail)->align);
  return check_size (parse);
}

static int
leave_block_cb (MD_BLOCKTYPE type, void *detail, void *data)
{
  Parse *parse = data;

  close_all_spans (parse);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size (parse->lists, parse->lists->len - 1);
  else if (type == MD_BLOCK_LI && parse->marker != NULL)
    begin_block (parse, RT_BLOCK_TEXT);
  else if (type == MD_BLOCK_QUOTE)
    parse->quotes--;
  else if (type == MD_BLOCK_TR)
    {
      parse->row++;
      parse->column = 0;
    }
  parse->in_block = FALSE;
  return 0;
}

static const char *
open_link (Parse *parse, const MD_ATTRIBUTE *target)
{
  g_autofree char *address = dup_attribute (target);
  const char *scheme = g_uri_peek_scheme (address);
  g_autofree char *escaped = g_markup_escape_text (address, -1);

  /* The tooltip shows where a link really leads. GTK reads it as markup once more. */
  g_autofree char *tooltip = g_markup_escape_text (escaped, -1);

  if (parse->link_depth != 0 || scheme == NULL
      || !g_strv_contains ((const char *[]){ "http", "https", "mailto", NULL }, scheme))
    return "";
  g_string_append_printf (get_block (parse)->text, "<a href=\"%s\" title=\"%s\">", escaped,
                          tooltip);
  parse->link_depth = parse->closers->len + 1;
  return "</a>";
}

static int
enter_span_cb (MD_SPANTYPE type, void *detail, void *data)
{
  static const char *const tags[][2] = {
    [MD_SPAN_EM] = { "<i>", "</i>" },
    [MD_SPAN_STRONG] = { "<b>", "</b>" },
    [MD_SPAN_CODE] = { "<span face=\"monospace\" size=\"88%\" bgcolor=\"#888\" bgalpha=\"16%\">",
                       "</span>" },
    [MD_SPAN_DEL] = { "<s>", "</s>" },
  };
  Parse *parse = data;
  const char *closer = "";

  /* An image's details begin as a link's do. */
  if (type == MD_SPAN_A || type == MD_SPAN_IMG)
    parse->address_bytes +=
        ((MD_SPAN_A_DETAIL *) detail)->href.size + ((MD_SPAN_A_DETAIL *) detail)->title.size;
  if (parse->closers->len >= MAX_SPANS || type >= G_N_ELEMENTS (tags))
    closer = "";
  else if (type == MD_SPAN_A)
    closer = open_link (parse, &((MD_SPAN_A_DETAIL *) detail)->href);
  else if (type == MD_SPAN_IMG)
    closer = open_link (parse, &((MD_SPAN_IMG_DETAIL *) detail)->src);
  else
    {
      g_string_append (get_block (parse)->text, tags[type][0]);
      closer = tags[type][1];
    }
  g_ptr_array_add (parse->closers, (gpointer) closer);
  return check_size (parse);
}

static int
leave_span_cb (MD_SPANTYPE type, void *detail, void *parse)
{
  close_span (parse);
  return 0;
}

/* Pango knows the numbered entities and XML's five. The others stay as they were written. */
static char *
decode_entity (const char *entity)
{
  char *text = NULL;

  if (g_str_equal (entity, "&nbsp;"))
    return g_strdup ("\u00A0");
  return pango_parse_markup (entity, -1, 0, NULL, &text, NULL, NULL) ? text : g_strdup (entity);
}

static int
text_cb (MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *data)
{
  RtBlock *block = get_block (data);
  g_autofree char *written = g_strndup (start, size);
  g_autofree char *decoded = type == MD_TEXT_ENTITY ? decode_entity (written) : NULL;
  g_autofree char *shown = rt_text_reveal (decoded != NULL ? decoded : written);
  g_autofree char *markup = g_markup_escape_text (shown, -1);

  /* As in a chat, a line break in a paragraph is kept. */
  g_string_append (block->text, block->kind == RT_BLOCK_CODE ? written : markup);
  return 0;
}

static void
clear_block (gpointer data)
{
  RtBlock *block = data;

  g_string_free (block->text, TRUE);
  g_free (block->language);
  g_free (block->marker);
}

GArray *
rt_markdown_parse (const char *text)
{
  const MD_PARSER parser = { 0,
                             MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
                             enter_block_cb,
                             leave_block_cb,
                             enter_span_cb,
                             leave_span_cb,
                             text_cb };
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GPtrArray) closers = g_ptr_array_new ();
  Parse parse = { g_array_new (FALSE, FALSE, sizeof (RtBlock)), .lists = lists,
                  .closers = closers };

  g_array_set_clear_func (parse.blocks, clear_block);
  if (md_parse (text, strlen (text), &parser, &parse) != 0 || check_size (&parse) != 0)
    g_clear_pointer (&parse.blocks, g_array_unref);
  g_free (parse.marker);
  return parse.blocks;
}
