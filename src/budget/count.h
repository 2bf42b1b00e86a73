/* Counting the lines that are not blank, by Unicode's idea of line ends and spaces. */
#pragma once

#include <glib.h>

/* A line of more bytes than this was not written for people to read. */
#define RT_LONG_LINE 1000

typedef struct
{
  guint32 lines; /* 0 for what looks binary. */
  guint32 long_lines;
  guint32 binary;    /* 0 for text, else a fingerprint of the file's size and start. */
  guint32 is_script; /* It starts with #!. */
} RtLineCount;

RtLineCount rt_count_text (const char *text, gsize length);

/* Reads in pieces, however large the file. With `scripts_only`, what has no #! counts nothing.
 * Sets errno if it fails. */
gboolean rt_count_file (int fd, gsize size, gboolean scripts_only, RtLineCount *count);

/* The length of the line end at `at`, or 0. */
gsize rt_line_end_length (const char *at, const char *end);
