/* A systemd scope of its own lets a keeper live on when the engine's scope or service stops. */
#pragma once

#include <gio/gio.h>

/* Whether systemd manages this user's programs. */
gboolean rt_scope_is_available (void);

/* Completes once the process has moved, or could not be. It then simply stays where it is. */
void rt_scope_enter_async (pid_t pid, GAsyncReadyCallback callback, gpointer user_data);
