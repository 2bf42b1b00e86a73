/* Steps through the whole lines of a log in either direction, in constant memory. It blocks. */
#pragma once

#include "base/json.h"

typedef struct
{
  int fd;
  gint64 size; /* Up to its last newline when it was opened. */
  char *buffer;
} RtLogFile;

/* From its first byte to just after its newline. */
typedef struct
{
  gint64 start;
  gint64 end;
} RtSpan;

/* A log that does not exist yet is empty. */
RtLogFile *rt_log_file_open (const char *path, GError **error);
void rt_log_file_free (RtLogFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtLogFile, rt_log_file_free)

/* The start of the line that `offset` lies in. Past the last line, that is `size`. */
gint64 rt_log_file_align (RtLogFile *self, gint64 offset);

/* Move `line` to its neighbour, if it has one. An empty span stands between two lines. */
gboolean rt_log_file_previous (RtLogFile *self, RtSpan *line);
gboolean rt_log_file_next (RtLogFile *self, RtSpan *line);

/* Moves `line` to the next one that holds any of `needles`. */
gboolean rt_log_file_find (RtLogFile *self, RtSpan *line, const char *const *needles);

/* Both give NULL for a line that is no JSON object. The first shortens a long one: see skim.h. */
JsonObject *rt_log_file_skim (RtLogFile *self, RtSpan line, gboolean *cut);
JsonObject *rt_log_file_parse (RtLogFile *self, RtSpan line);
