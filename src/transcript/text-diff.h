/* Line and word diffs of two texts, as plain data. */
#pragma once

#include <gio/gio.h>

/* For `context`: the usual three lines around a change, or every line of the text. */
#define RT_DIFF_CONTEXT 3
#define RT_DIFF_CONTEXT_ALL (1 << 28)

typedef enum
{
  RT_DIFF_SAME,
  RT_DIFF_ADDED,
  RT_DIFF_REMOVED,
} RtDiffKind;

/* Byte offsets into a line's text, on character boundaries. */
typedef struct
{
  guint start;
  guint end;
} RtDiffRange;

typedef struct
{
  RtDiffKind kind;
  guint old_number; /* From 1; 0 on the side that lacks the line. */
  guint new_number;
  const char *text;    /* Valid UTF-8, not revealed, without its \n. A \r stays. */
  gboolean no_newline; /* It ends its text, and has no \n. */
  GArray *words;       /* RtDiffRange: what changed within it. NULL if all or nothing did. */
} RtDiffLine;

typedef struct
{
  guint old_start;
  guint old_count;
  guint new_start;
  guint new_count;
  const char *heading; /* The function that it lies in, or "". */
  GArray *lines;       /* RtDiffLine */
} RtDiffHunk;

typedef struct
{
  GArray *hunks; /* RtDiffHunk. Empty for equal texts. */
  guint added;   /* Lines. */
  guint removed;
  GStringChunk *strings;
} RtTextDiff;

/* Blocks, so it belongs on a worker thread. Either text may be NULL, for an empty one. Binary data
 * is taken for text: telling them apart is the caller's job. */
RtTextDiff *rt_text_diff_new (GBytes *old_text, GBytes *new_text, guint context, GError **error);

void rt_text_diff_async (GBytes *old_text, GBytes *new_text, guint context,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
RtTextDiff *rt_text_diff_finish (GAsyncResult *result, GError **error);

/* It never changes, so threads can share it. */
RtTextDiff *rt_text_diff_ref (RtTextDiff *self);
void rt_text_diff_unref (RtTextDiff *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtTextDiff, rt_text_diff_unref)
