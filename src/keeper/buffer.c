#include "keeper/buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void
buffer_add (Buffer *self, const char *data, size_t length)
{
  size_t taken = self->block != NULL ? (size_t) (self->data - self->block) : 0;

  if (self->block == NULL || taken + self->length + length > self->capacity)
    {
      size_t capacity = 2 * (self->length + length) + 1;
      char *block = malloc (capacity);

      if (block == NULL)
        abort ();
      if (self->block != NULL)
        memcpy (block, self->data, self->length);
      free (self->block);
      *self = (Buffer){ block, self->length, block, capacity };
    }
  memcpy (self->data + self->length, data, length);
  self->length += length;
}

void
buffer_add_text (Buffer *self, const char *text)
{
  buffer_add (self, text, strlen (text));
}

void
buffer_drop (Buffer *self, size_t length)
{
  if (length < self->length)
    {
      self->data += length;
      self->length -= length;
      return;
    }
  free (self->block);
  *self = (Buffer){ 0 };
}

long
buffer_fill (Buffer *self, int fd)
{
  char data[65536];
  ssize_t length = read (fd, data, sizeof data);

  if (length <= 0)
    return length < 0 && errno == EAGAIN ? 0 : -1;
  buffer_add (self, data, length);
  return length;
}

bool
buffer_flush (Buffer *self, int fd)
{
  while (self->length > 0)
    {
      ssize_t length = write (fd, self->data, self->length);

      if (length < 0 && errno == EAGAIN)
        return true;
      buffer_drop (self, length < 0 ? self->length : (size_t) length);
      if (length < 0)
        return false;
    }
  return true;
}
