/* A queue of bytes. All zeroes is an empty one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct
{
  char *data;
  size_t length;
  char *block; /* The allocation, which `data` moves through as bytes are taken. */
  size_t capacity;
} Buffer;

void buffer_add (Buffer *self, const char *data, size_t length);
void buffer_add_text (Buffer *self, const char *text);
void buffer_drop (Buffer *self, size_t length);

/* Reads once. Returns how much came, 0 if nothing was ready, and -1 at the end of the input. */
long buffer_fill (Buffer *self, int fd);

/* Writes what `fd` will take. Returns false if nobody reads any more. */
bool buffer_flush (Buffer *self, int fd);
