/* Printing. Text from agents and plugins cannot steer the terminal through any of these. */
#pragma once

#include "base/json.h"

typedef enum
{
  RT_STYLE_PLAIN,
  RT_STYLE_BOLD,
  RT_STYLE_DIM,
  RT_STYLE_GOOD,
  RT_STYLE_WARNING,
  RT_STYLE_BAD,
} RtStyle;

/* Control characters are spelt out. Styles show only on a terminal, and not with NO_COLOR. */
void rt_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void rt_print_styled (RtStyle style, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For what a program may read back, such as a patch: only a terminal gets it spelt out. */
void rt_print_exact (RtStyle style, const char *text);

/* Each line of `text`, which may be NULL, after `indent`. */
void rt_print_indented (RtStyle style, const char *indent, const char *text);

/* An array of strings, one a line. */
void rt_print_lines (JsonNode *lines);

/* A bold line after an empty one; and that with its lines, unless there are none. */
void rt_print_heading (const char *heading);
void rt_print_section (const char *heading, JsonArray *lines);

/* On stderr: the text as it is; and "ratchet: …" with a newline. */
void rt_print_aside (const char *format, ...) G_GNUC_PRINTF (1, 2);
void rt_print_error (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Fails if any of what was printed did not arrive. */
gboolean rt_print_finish (GError **error);

/* Such as "2026-03-01 18:30", for milliseconds since 1970. */
char *rt_format_minute (gint64 time);

/* Indented on a terminal; else, like rt_print_json_line(), on one line. */
void rt_print_json (JsonNode *node);
void rt_print_json_line (JsonNode *node);

/* Columns that line up. On a terminal, the last column is cut so that a row fits. */
typedef struct _RtTable RtTable;

RtTable *rt_table_new (guint columns);
void rt_table_add (RtTable *self, RtStyle style, const char *cell);

/* Lets another column be cut along with the last. */
void rt_table_let_cut (RtTable *self, guint column);
void rt_table_never_cut (RtTable *self);

/* Prints and frees it. */
void rt_table_print (RtTable *self);
