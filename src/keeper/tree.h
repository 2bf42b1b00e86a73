/* Process trees, as /proc shows them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Calls `visit` for each live descendant of `root`, parents before their children. */
void tree_walk (pid_t root, void (*visit) (pid_t pid, pid_t parent, void *data), void *data);

/* Reads a process's arguments, each ended by a NUL, and returns their total length. */
size_t tree_read_arguments (pid_t pid, char *arguments, size_t size);

/* Whether `pid` runs under a keeper of the ratchet home `home`. A keeper adopts orphans, so
 * neither a double fork nor an emptied environment gets a process out. */
bool tree_is_kept (pid_t pid, const char *home);
