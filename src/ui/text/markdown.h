/* Markdown as a flat list of blocks. Raw HTML stays text, an image becomes a link to it, and only
 * http, https and mailto addresses become links. It needs no GTK. */
#pragma once

#include <glib.h>

typedef enum
{
  RT_BLOCK_TEXT,
  RT_BLOCK_CODE,
  RT_BLOCK_RULE,
  RT_BLOCK_CELL,
} RtBlockKind;

typedef struct
{
  RtBlockKind kind;
  GString *text;  /* Revealed Pango markup, with <a> for links; for code, the code as it is. */
  char *language; /* Of code. */
  guint heading;  /* 1 to 6, or 0. A cell in a table's head has 1. */
  guint depth;    /* How many lists it is in. */
  char *marker;   /* The bullet or number, if it begins a list item. */
  gboolean quoted;
  guint row; /* Of a cell. */
  guint column;
  float align;
} RtBlock;

/* An array of RtBlock, or NULL if the text comes to too much to lay out. */
GArray *rt_markdown_parse (const char *text);
