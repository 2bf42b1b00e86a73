#include "transcript/skim.h"

/* Once this much is kept, strings get short, and only the frame of a message goes on. */
#define GENEROUS_BYTES (128 << 10)
#define SHORT_STRING_BYTES 256
#define FRAME_DEPTH 4

/* What still grows past this is no message, and is left unfinished. */
#define MAX_BYTES (1 << 20)
#define COUNTED_DEPTH 16

struct _RtSkim
{
  GString *kept;
  gboolean cut;
  guint depth;
  guint items[COUNTED_DEPTH];
  guint dropping_depth; /* The container whose remaining items are dropped, or 0. */

  gboolean in_string;
  gboolean dropping_string;
  gboolean escaped;
  guint hex_digits; /* Still to come in a \u escape. */
  gsize room;
};

RtSkim *
rt_skim_new (void)
{
  RtSkim *self = g_new0 (RtSkim, 1);

  self->kept = g_string_new (NULL);
  return self;
}

/* Nearly all of an oversized line goes through here, from one quotation mark to the next. */
static const char *
drop_string (RtSkim *self, const char *from, const char *end)
{
  const char *at = from + self->escaped;
  const char *quote = memchr (at, '"', end - at);
  const char *before = quote != NULL ? quote : end;
  gboolean escaped = FALSE;

  while (before > at && *--before == '\\')
    escaped = !escaped;
  self->escaped = escaped && quote == NULL;
  self->in_string = escaped || quote == NULL;
  return quote != NULL ? quote + 1 : end;
}

static const char *
keep_string (RtSkim *self, const char *from, const char *end)
{
  const char *at = from;

  for (; at < end && self->in_string; at++)
    {
      if (self->room == 0 && !self->escaped && self->hex_digits == 0 && (*at & 0xC0) != 0x80
          && *at != '"')
        {
          self->cut = self->dropping_string = TRUE;
          break;
        }
      self->room -= self->room > 0;
      self->hex_digits = self->escaped && *at == 'u' ? 4 : MAX (self->hex_digits, 1) - 1;
      self->in_string = self->escaped || *at != '"';
      self->escaped = !self->escaped && *at == '\\';
    }
  g_string_append_len (self->kept, from, at - from);
  if (self->dropping_string)
    g_string_append (self->kept, "…\"");
  return at;
}

static gboolean
is_full (RtSkim *self)
{
  return (self->depth < COUNTED_DEPTH && ++self->items[self->depth] >= RT_SKIM_ITEMS)
         || (self->depth > FRAME_DEPTH && self->kept->len > GENEROUS_BYTES);
}

static void
take_structure (RtSkim *self, char c)
{
  if (c == '"')
    {
      self->in_string = TRUE;
      self->dropping_string = self->dropping_depth != 0;
      self->room = self->kept->len > GENEROUS_BYTES ? SHORT_STRING_BYTES : RT_SKIM_STRING_BYTES;
    }
  else if ((c == '{' || c == '[') && ++self->depth < COUNTED_DEPTH)
    self->items[self->depth] = 0;
  else if ((c == '}' || c == ']') && self->depth > 0 && self->depth-- == self->dropping_depth)
    self->dropping_depth = 0;
  else if (c == ',' && self->dropping_depth == 0 && is_full (self))
    {
      self->dropping_depth = self->depth;
      self->cut = TRUE;
    }
  if (self->dropping_depth == 0)
    g_string_append_c (self->kept, c);
}

void
rt_skim_feed (RtSkim *self, const char *data, gsize length)
{
  for (const char *end = data + length; data < end && self->kept->len < MAX_BYTES;)
    if (!self->in_string)
      take_structure (self, *data++);
    else if (self->dropping_string)
      data = drop_string (self, data, end);
    else
      data = keep_string (self, data, end);
}

GString *
rt_skim_finish (RtSkim *self, gboolean *cut)
{
  GString *kept = self->kept;

  *cut = self->cut;
  g_free (self);
  return kept;
}
