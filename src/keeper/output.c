/* The program's output, on its way to the log or to the clients. */
#include "keeper/append.h"
#include "keeper/keeper.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A line for the clients is cut into pieces of about this size, between characters. */
#define MAX_TOLD_LINE 16384
#define LONGEST_CHARACTER 4

/* The most that is held of one line for the log, and while the log cannot be written. */
#define MAX_HELD ((size_t) 256 << 20)

/* How much of the end of stderr goes into the exit record. */
#define STDERR_TAIL 2000

static void
tell_lines (Keeper *self, Stream *stream)
{
  Buffer *text = &stream->partial;

  while (text->length > 0)
    {
      size_t most = text->length < MAX_TOLD_LINE ? text->length : MAX_TOLD_LINE;
      const char *newline = memchr (text->data, '\n', most);
      size_t length = newline != NULL ? (size_t) (newline - text->data) : most;

      if (newline == NULL && most == text->length && stream->fd >= 0)
        break;
      while (length < text->length && length > MAX_TOLD_LINE - LONGEST_CHARACTER
             && (text->data[length] & 0xC0) == 0x80)
        length--;
      clients_tell (self, newline != NULL ? stream->label : stream->piece_label, text->data,
                    length);
      buffer_drop (text, length + (newline != NULL));
    }
}

static void
log_lines (Keeper *self, Stream *stream, size_t fresh)
{
  Buffer *text = &stream->partial;
  const char *newline;

  if (text->length == 0)
    return;
  if (stream->fd < 0 || text->length > MAX_HELD)
    {
      buffer_add_text (text, "\n");
      fresh++;
    }
  newline = memrchr (text->data + text->length - fresh, '\n', fresh);
  if (newline != NULL)
    {
      buffer_add (&self->unlogged, text->data, newline + 1 - text->data);
      buffer_drop (text, newline + 1 - text->data);
    }
}

/* Returns whether there may be more to read. */
bool
output_read (Keeper *self, Stream *stream)
{
  long fresh = stream->fd >= 0 ? buffer_fill (&stream->partial, stream->fd) : 0;

  if (fresh < 0)
    {
      close (stream->fd);
      stream->fd = -1;
      fresh = 0;
    }
  if (self->log_fd < 0)
    tell_lines (self, stream);
  else if (stream == &self->out)
    log_lines (self, stream, fresh);
  else if (stream->partial.length > STDERR_TAIL)
    buffer_drop (&stream->partial, stream->partial.length - STDERR_TAIL);
  return fresh > 0;
}

bool
output_is_wanted (const Keeper *self)
{
  return self->log_fd >= 0 ? self->unlogged.length < MAX_HELD : !clients_are_behind (self);
}

void
output_write_log (Keeper *self)
{
  size_t written;
  int cause;

  if (self->unlogged.length == 0)
    return;
  written = append_lines (self->log_fd, self->unlogged.data, self->unlogged.length);
  cause = written < self->unlogged.length ? errno : 0;
  buffer_drop (&self->unlogged, written);
  if (written > 0 && !clients_are_behind (self))
    clients_tell (self, "grew", "", 0);
  if (cause != self->log_errno)
    clients_tell_number (self, "stalled ", cause);
  self->log_errno = cause;
}

static void
add_json_string (Buffer *json, const Buffer *text)
{
  for (size_t i = 0; i < text->length; i++)
    {
      unsigned char c = text->data[i];
      char escape[8];

      if (c < ' ' || c == '"' || c == '\\')
        buffer_add (json, escape, snprintf (escape, sizeof escape, "\\u%04x", c));
      else
        buffer_add (json, &text->data[i], 1);
    }
}

void
output_finish (Keeper *self)
{
  int code = WIFEXITED (self->child_status) ? WEXITSTATUS (self->child_status) : -1;
  int signal = WIFSIGNALED (self->child_status) ? WTERMSIG (self->child_status) : 0;
  char text[128];

  while (output_read (self, &self->out) || output_read (self, &self->err))
    ;
  if (self->log_fd >= 0)
    {
      snprintf (
          text, sizeof text,
          "{\"type\":\"ratchet\",\"subtype\":\"exit\",\"code\":%d,\"signal\":%d,\"stderr\":\"",
          code, signal);
      buffer_add_text (&self->unlogged, text);
      add_json_string (&self->unlogged, &self->err.partial);
      buffer_add_text (&self->unlogged, "\"}\n");
    }
  else
    clients_tell (self, "exit ", text, snprintf (text, sizeof text, "%d %d", code, signal));
}
