#include "base/text.h"
#include "cli/output.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define COLUMN_GAP 2
#define LEAST_CUT_WIDTH 10

struct _RtTable
{
  guint columns;
  guint cuttable; /* A bit for each column. */
  GPtrArray *cells;
  GArray *styles;
};

RtTable *
rt_table_new (guint columns)
{
  RtTable *self = g_new0 (RtTable, 1);

  self->columns = columns;
  rt_table_let_cut (self, columns - 1);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->styles = g_array_new (FALSE, FALSE, sizeof (RtStyle));
  return self;
}

void
rt_table_let_cut (RtTable *self, guint column)
{
  self->cuttable |= 1U << column;
}

void
rt_table_never_cut (RtTable *self)
{
  self->cuttable = 0;
}

void
rt_table_add (RtTable *self, RtStyle style, const char *cell)
{
  g_ptr_array_add (self->cells, rt_text_reveal_line (cell));
  g_array_append_val (self->styles, style);
}

/* Returns how many terminal cells `text` fills, after cutting it to fit in `room`. */
static guint
fit (char **text, guint room)
{
  guint width = 0;

  for (const char *at = *text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      guint cells = g_unichar_iszerowidth (c) ? 0 : 1 + g_unichar_iswide (c);

      if (width + cells + (*g_utf8_next_char (at) != '\0') > room)
        {
          g_autofree char *cut = g_strdup_printf ("%.*s…", (int) (at - *text), *text);

          rt_text_set (text, cut);
          return width + 1;
        }
      width += cells;
    }
  return width;
}

static guint
cap_width (RtTable *self, const guint *widths, guint column, guint cap)
{
  return self->cuttable & (1U << column) ? MIN (widths[column], cap) : widths[column];
}

/* The most that a column that may be cut can have, if a row is to fit the terminal. Nothing is cut
 * where that would not do. */
static guint
find_cap (RtTable *self, const guint *widths)
{
  struct winsize terminal = { 0 };

  ioctl (STDOUT_FILENO, TIOCGWINSZ, &terminal);
  for (guint cap = terminal.ws_col; cap >= LEAST_CUT_WIDTH; cap--)
    {
      guint row = (self->columns - 1) * COLUMN_GAP;

      for (guint column = 0; column < self->columns; column++)
        row += cap_width (self, widths, column, cap);
      if (row <= terminal.ws_col)
        return cap;
    }
  return G_MAXINT;
}

void
rt_table_print (RtTable *self)
{
  g_autofree guint *widths = g_new0 (guint, self->columns);
  guint cap;

  for (guint i = 0; i < self->cells->len; i++)
    {
      guint width = fit ((char **) &self->cells->pdata[i], G_MAXINT);

      widths[i % self->columns] = MAX (widths[i % self->columns], width);
    }
  cap = find_cap (self, widths);
  for (guint i = 0; i < self->cells->len; i++)
    {
      guint column = i % self->columns;
      gboolean last = column + 1 == self->columns;
      guint room = cap_width (self, widths, column, cap);
      guint width = fit ((char **) &self->cells->pdata[i], room < widths[column] ? room : G_MAXINT);

      rt_print_styled (g_array_index (self->styles, RtStyle, i), "%s",
                       (char *) self->cells->pdata[i]);
      printf ("%*s", last ? 0 : (int) (room - width + COLUMN_GAP), last ? "\n" : "");
    }
  g_ptr_array_unref (self->cells);
  g_array_unref (self->styles);
  g_free (self);
}
