#include "base/socket.h"

#include "base/error.h"
#include "keeper/address.h"

#include <glib/gi18n.h>
#include <sys/socket.h>

#define ACCEPT_REST (200 * G_TIME_SPAN_MILLISECOND)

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

typedef struct
{
  GSource parent;
  GSocket *listener;
  gpointer tag;
  RtAcceptFunc func;
  gpointer user_data;
} AcceptSource;

/* With no descriptor to spare, the listener stays readable, and nothing tells when one is free. */
static gboolean
accept_dispatch (GSource *source, GSourceFunc callback, gpointer unused)
{
  AcceptSource *self = (AcceptSource *) source;
  g_autoptr (GError) error = NULL;
  g_autoptr (GSocket) socket = g_socket_accept (self->listener, NULL, &error);
  gboolean resting = socket == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);

  g_source_modify_unix_fd (source, self->tag, resting ? 0 : G_IO_IN);
  g_source_set_ready_time (source, resting ? g_source_get_time (source) + ACCEPT_REST : -1);
  if (socket != NULL)
    self->func (socket, self->user_data);
  return G_SOURCE_CONTINUE;
}

static void
accept_finalize (GSource *source)
{
  g_object_unref (((AcceptSource *) source)->listener);
}

GSource *
rt_socket_accept_source_new (GSocket *listener, RtAcceptFunc func, gpointer user_data)
{
  static GSourceFuncs funcs = { .dispatch = accept_dispatch, .finalize = accept_finalize };
  AcceptSource *self = (AcceptSource *) g_source_new (&funcs, sizeof *self);

  g_socket_set_blocking (listener, FALSE);
  self->listener = g_object_ref (listener);
  self->tag = g_source_add_unix_fd (&self->parent, g_socket_get_fd (listener), G_IO_IN);
  self->func = func;
  self->user_data = user_data;
  return &self->parent;
}
