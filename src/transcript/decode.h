/* What a line of a log adds to the transcript. It is the same whichever way the log is read. */
#pragma once

#include "transcript/entry.h"

/* Appends the line's entries, results included, to `entries`. Paths below `cwd` are shortened.
 * Unless `whole`, a long line is only skimmed. Returns about how many bytes it had to parse. */
gsize rt_decode_line (RtLogFile *log, RtSpan span, const char *cwd, gboolean whole,
                      GPtrArray *entries);
