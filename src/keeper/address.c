#include "keeper/address.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static int
open_socket (const char *path, bool listening)
{
  struct sockaddr_un address = { .sun_family = AF_UNIX };
  const char *name = strrchr (path, '/') + 1;
  char folder[PATH_MAX];
  int folder_fd;
  int fd;
  int cause;
  bool done;

  /* An address holds 108 bytes, so the folder is named through a descriptor. */
  snprintf (folder, sizeof folder, "%.*s", (int) (name - path), path);
  folder_fd = open (folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (folder_fd < 0)
    return -1;
  snprintf (address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder_fd, name);

  fd = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listening)
    {
      /* The file that bind() makes takes the socket's mode. */
      unlink (path);
      done = fchmod (fd, 0600) == 0 && bind (fd, (struct sockaddr *) &address, sizeof address) == 0
             && listen (fd, SOMAXCONN) == 0;
    }
  else
    done = connect (fd, (struct sockaddr *) &address, sizeof address) == 0;

  cause = errno;
  close (folder_fd);
  if (!done && fd >= 0)
    close (fd);
  errno = cause;
  return done ? fd : -1;
}

int
address_connect (const char *path)
{
  return open_socket (path, false);
}

int
address_listen (const char *path)
{
  return open_socket (path, true);
}
