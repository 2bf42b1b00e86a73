#include "keeper/append.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static size_t
append_locked (int fd, const char *lines, size_t length)
{
  off_t start = lseek (fd, 0, SEEK_END);
  size_t written = 0;
  char last = '\n';

  /* A power cut can leave half a line, which would swallow the next one. */
  if (start > 0 && pread (fd, &last, 1, start - 1) == 1 && last != '\n')
    {
      if (write (fd, "\n", 1) != 1)
        return 0;
      start++;
    }
  while (written < length)
    {
      ssize_t count = write (fd, lines + written, length - written);

      if (count < 0)
        {
          int cause = errno;
          const char *newline = memrchr (lines, '\n', written);

          written = newline != NULL ? (size_t) (newline + 1 - lines) : 0;
          if (ftruncate (fd, start + (off_t) written) == 0)
            errno = cause;
          break;
        }
      written += count;
    }
  return written;
}

size_t
append_lines (int fd, const char *lines, size_t length)
{
  size_t written;
  int cause;

  flock (fd, LOCK_EX);
  written = append_locked (fd, lines, length);
  cause = errno;
  flock (fd, LOCK_UN);
  errno = cause;
  return written;
}
