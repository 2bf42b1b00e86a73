#include "budget/count.h"

#include "budget/cache.h"

#include <unistd.h>

/* A NUL this early makes a file binary. */
#define SNIFFED_BYTES 8192

typedef struct
{
  RtLineCount count;
  gboolean in_text; /* The current line has been counted. */
  gsize width;      /* Of the current line, in bytes. */
} Counter;

static const guint8 may_end_line[256] = {
  ['\n'] = 1, ['\v'] = 1, ['\f'] = 1, ['\r'] = 1, [0x1C] = 1,
  [0x1D] = 1, [0x1E] = 1, [0xC2] = 1, [0xE2] = 1
};

/* The character at `at` if it has two or three bytes, which all unusual spaces do; else 0. */
static gunichar
wide_character (const guchar *at, const guchar *end)
{
  if (at[0] == 0xC2 && end - at >= 2 && (at[1] & 0xC0) == 0x80)
    return at[1];
  if (at[0] >= 0xE1 && at[0] <= 0xE3 && end - at >= 3 && (at[1] & 0xC0) == 0x80
      && (at[2] & 0xC0) == 0x80)
    return (at[0] & 0xF) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
  return 0;
}

gsize
rt_line_end_length (const char *at, const char *end)
{
  gunichar c;

  if ((guchar) *at < 0x80)
    return may_end_line[(guchar) *at] + (*at == '\r' && end - at >= 2 && at[1] == '\n');
  c = wide_character ((const guchar *) at, (const guchar *) end);
  return c == 0x85 ? 2 : c == 0x2028 || c == 0x2029 ? 3 : 0;
}

static gsize
space_length (const char *at, const char *end)
{
  gunichar c = wide_character ((const guchar *) at, (const guchar *) end);

  if (*at == ' ' || *at == '\t' || *at == 0x1F)
    return 1;
  if (c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000)
    return 3;
  return c == 0xA0 ? 2 : 0;
}

static void
end_line (Counter *self)
{
  self->count.long_lines += self->in_text && self->width > RT_LONG_LINE;
  self->in_text = FALSE;
  self->width = 0;
}

/* The next byte that may end a line. It passes over printable ASCII eight bytes at a time. */
static const char *
skip_text (const char *at, const char *stop)
{
  const guint64 ones = G_MAXUINT64 / 0xFF;
  guint64 word;

  while (stop - at >= (gssize) sizeof word)
    {
      memcpy (&word, at, sizeof word);
      word = GUINT64_FROM_LE (word);
      word = ((word - ones * ' ') | word) & (ones * 0x80);
      at += word == 0 ? sizeof word : (gsize) __builtin_ctzll (word) / 8;
      if (word != 0 && may_end_line[(guchar) *at])
        return at;
      at += word != 0;
    }
  while (at < stop && !may_end_line[(guchar) *at])
    at++;
  return at;
}

/* Takes the characters that start before `stop`, and returns where the next one starts. */
static const char *
feed (Counter *self, const char *at, const char *stop, const char *end)
{
  while (at < stop)
    {
      const char *from = at;
      gsize length = may_end_line[(guchar) *at] ? rt_line_end_length (at, end) : 0;

      if (length > 0)
        {
          end_line (self);
          at += length;
          continue;
        }
      if (!self->in_text && (length = space_length (at, end)) > 0)
        for (at += length; at < stop && *at == ' ';)
          at++;
      else
        {
          self->count.lines += !self->in_text;
          self->in_text = TRUE;
          at = skip_text (at + 1, stop);
        }
      self->width += at - from;
    }
  return at;
}

static RtLineCount
sniff (const char *start, gsize length, gsize size)
{
  RtLineCount count = { .is_script = length >= 2 && start[0] == '#' && start[1] == '!' };

  length = MIN (length, SNIFFED_BYTES);
  if (memchr (start, '\0', length) != NULL)
    count.binary = (guint32) rt_cache_hash (size, start, length) | 1;
  return count;
}

RtLineCount
rt_count_text (const char *text, gsize length)
{
  Counter counter = { .count = sniff (text, length, length) };

  if (!counter.count.binary)
    feed (&counter, text, text + length, text + length);
  end_line (&counter);
  return counter.count;
}

gboolean
rt_count_file (int fd, gsize size, gboolean scripts_only, RtLineCount *count)
{
  Counter counter = { 0 };
  char buffer[65536];
  gsize held = 0;
  gsize taken = 0;

  for (gboolean last = FALSE; !last;)
    {
      gssize got = TEMP_FAILURE_RETRY (read (fd, buffer + held, sizeof buffer - held));
      const char *rest;

      if (got < 0)
        return FALSE;
      held += got;
      last = got == 0 || taken + held >= size;
      if (!last && held < sizeof buffer)
        continue;
      if (taken == 0)
        counter.count = sniff (buffer, held, size);
      if (counter.count.binary || (scripts_only && !counter.count.is_script))
        break;

      /* The last two bytes may be the start of a character. */
      rest = feed (&counter, buffer, buffer + held - (last ? 0 : 2), buffer + held);
      taken += rest - buffer;
      held -= rest - buffer;
      memmove (buffer, rest, held);
    }
  end_line (&counter);
  *count = counter.count;
  return TRUE;
}
