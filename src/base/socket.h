/* Unix sockets at paths of any length. */
#pragma once

#include <gio/gio.h>

GSocket *rt_socket_connect (const char *path, GError **error);

/* Replaces whatever is at `path`. Only the user can connect. */
GSocket *rt_socket_listen (const char *path, GError **error);

/* A connected pair: our end, and in `other_fd` the end to hand to a child. */
GSocket *rt_socket_pair (int *other_fd, GError **error);

typedef void (*RtAcceptFunc) (GSocket *accepted, gpointer user_data);

/* A source that accepts connections of any kind, and holds `listener`. */
GSource *rt_socket_accept_source_new (GSocket *listener, RtAcceptFunc func, gpointer user_data);
