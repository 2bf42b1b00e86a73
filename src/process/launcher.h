/* The one place where a command becomes a process. Most callers want run.h or kept.h. */
#pragma once

#include "process/command.h"

#include <gio/gio.h>

/* Starts `command` in a session of its own, with no terminal; from a Flatpak, on the host.
 * The `fd_count` descriptors of `fds`
 * become its 3, 4 and so on. Safe on any thread. */
GSubprocess *rt_launcher_spawn (const RtCommand *command, GSubprocessFlags flags, const int *fds,
                                guint fd_count, GError **error);

/* 0 once it has exited. */
pid_t rt_launcher_get_pid (GSubprocess *process);

/* Asks the program whose pid is `group` to end, with what it started. FALSE if there is no such
 * group. */
gboolean rt_launcher_end_group (pid_t group);
