#include "base/socket.h"

#include "base/error.h"
#include "keeper/address.h"

#include <glib/gi18n.h>
#include <sys/socket.h>

GSocket *
rt_socket_connect (const char *path, GError **error)
{
  int fd = address_connect (path);

  if (fd >= 0)
    return g_socket_new_from_fd (fd, error);
  rt_fail_errno (error, _ ("Cannot connect to %s"), path);
  return NULL;
}

GSocket *
rt_socket_listen (const char *path, GError **error)
{
  int fd = address_listen (path);

  if (fd >= 0)
    return g_socket_new_from_fd (fd, error);
  rt_fail_errno (error, _ ("Cannot listen on %s"), path);
  return NULL;
}

GSocket *
rt_socket_pair (int *other_fd, GError **error)
{
  int fds[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, fds) != 0)
    {
      rt_fail_errno (error, _ ("Cannot create a socket"));
      return NULL;
    }
  *other_fd = fds[1];
  return g_socket_new_from_fd (fds[0], error);
}
