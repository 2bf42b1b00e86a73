/* Unix sockets at paths of any length. */
#pragma once

#include <gio/gio.h>

GSocket *rt_socket_connect (const char *path, GError **error);

/* Replaces whatever is at `path`. Only the user can connect. */
GSocket *rt_socket_listen (const char *path, GError **error);

/* A connected pair: our end, and in `other_fd` the end to hand to a child. */
GSocket *rt_socket_pair (int *other_fd, GError **error);
