/* Reads a stretch of a transcript. The work on a page is bounded by bytes, so a page can have fewer
 * entries than were asked for, or none, and still not reach the end of the log. */
#pragma once

#include "agents/agent.h"
#include "transcript/entry.h"

/* An offset past the end of any log. */
#define RT_EXCERPT_TAIL G_MAXINT64

/* The longest line that can be unfolded. */
#define RT_UNFOLD_MAX_BYTES (48 << 20)

typedef enum
{
  RT_EXCERPT_BEFORE, /* The last `limit` entries before the offset, each call with its result. */
  RT_EXCERPT_AFTER,  /* The first from the offset on, with results as entries of their own. */
  RT_EXCERPT_WHOLE,  /* The one entry whose id is the offset, with nothing cut. */
} RtExcerptKind;

typedef struct
{
  GPtrArray *entries; /* Oldest first. Those of one line stay together, even past `limit`. */
  RtSpan span;
  gboolean has_newer;
} RtExcerpt;

void rt_excerpt_free (RtExcerpt *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtExcerpt, rt_excerpt_free)

/* Blocks. Paths below `cwd` are shortened in subjects. */
RtExcerpt *rt_excerpt_read (const char *path, const char *cwd, RtExcerptKind kind, gint64 offset,
                            guint limit, GError **error);

/* The same for an agent, on a worker thread. */
void rt_excerpt_read_async (RtAgent *agent, RtExcerptKind kind, gint64 offset, guint limit,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
RtExcerpt *rt_excerpt_read_finish (GAsyncResult *result, GError **error);
