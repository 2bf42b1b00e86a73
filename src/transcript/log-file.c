#include "transcript/log-file.h"

#include "base/error.h"
#include "base/files.h"
#include "transcript/skim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* Most lines are short, so a search starts with a small read and then doubles it. */
#define FIRST_READ 2048
#define BUFFER_SIZE (64 << 10)
#define LONGEST_NEEDLE 64

static gsize
fill (RtLogFile *self, gint64 offset, gint64 length)
{
  ssize_t count = pread (self->fd, self->buffer, MIN (length, BUFFER_SIZE), offset);

  return MAX (count, 0);
}

RtLogFile *
rt_log_file_open (const char *path, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  RtLogFile *self;

  if (fd < 0 && errno != ENOENT)
    {
      rt_fail_errno (error, _ ("Cannot read %s"), path);
      return NULL;
    }
  self = g_new (RtLogFile, 1);
  *self = (RtLogFile){ fd, fd < 0 ? 0 : lseek (fd, 0, SEEK_END), g_malloc (BUFFER_SIZE) };
  self->size = rt_log_file_align (self, self->size);
  return self;
}

void
rt_log_file_free (RtLogFile *self)
{
  rt_fd_clear (&self->fd);
  g_free (self->buffer);
  g_free (self);
}

gint64
rt_log_file_align (RtLogFile *self, gint64 offset)
{
  offset = MIN (offset, self->size);
  for (gint64 step = FIRST_READ; offset > 0; step = MIN (step * 2, BUFFER_SIZE))
    {
      gint64 length = MIN (step, offset);
      const char *newline;

      offset -= length;
      newline = memrchr (self->buffer, '\n', fill (self, offset, length));
      if (newline != NULL)
        return offset + (newline - self->buffer) + 1;
    }
  return 0;
}

gboolean
rt_log_file_previous (RtLogFile *self, RtSpan *line)
{
  if (line->start <= 0)
    return FALSE;
  *line = (RtSpan){ rt_log_file_align (self, line->start - 1), line->start };
  return TRUE;
}

gboolean
rt_log_file_next (RtLogFile *self, RtSpan *line)
{
  for (gint64 offset = line->end, step = FIRST_READ; offset < self->size;
       offset += step, step = MIN (step * 2, BUFFER_SIZE))
    {
      const char *newline = memchr (self->buffer, '\n', fill (self, offset, step));

      if (newline != NULL)
        {
          *line = (RtSpan){ line->end, offset + (newline - self->buffer) + 1 };
          return TRUE;
        }
    }

  /* Someone has cut the file short since it was opened. */
  self->size = MIN (self->size, line->end);
  return FALSE;
}

gboolean
rt_log_file_find (RtLogFile *self, RtSpan *line, const char *const *needles)
{
  for (gint64 offset = line->end; offset < self->size; offset += BUFFER_SIZE - LONGEST_NEEDLE)
    {
      gsize length = fill (self, offset, self->size - offset);
      const char *first = NULL;

      for (guint i = 0; needles[i] != NULL; i++)
        {
          const char *found = memmem (self->buffer, length, needles[i], strlen (needles[i]));

          if (found != NULL && (first == NULL || found < first))
            first = found;
        }
      if (first != NULL)
        {
          line->end = rt_log_file_align (self, offset + (first - self->buffer));
          return rt_log_file_next (self, line);
        }
    }
  return FALSE;
}

JsonObject *
rt_log_file_skim (RtLogFile *self, RtSpan line, gboolean *cut)
{
  g_autoptr (GString) kept = NULL;
  RtSkim *skim;

  *cut = FALSE;
  if (line.end - line.start <= RT_SKIM_STRING_BYTES)
    return rt_log_file_parse (self, line);
  skim = rt_skim_new ();
  for (gint64 offset = line.start; offset < line.end; offset += BUFFER_SIZE)
    rt_skim_feed (skim, self->buffer, fill (self, offset, line.end - offset));
  kept = rt_skim_finish (skim, cut);
  return rt_json_parse_output (kept->str, (gssize) kept->len, NULL);
}

JsonObject *
rt_log_file_parse (RtLogFile *self, RtSpan line)
{
  gssize length = line.end - line.start;
  g_autofree char *text = g_malloc (length);

  if (pread (self->fd, text, length, line.start) != length)
    return NULL;
  return rt_json_parse_output (text, length, NULL);
}
