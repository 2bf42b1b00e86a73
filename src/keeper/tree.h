/* Process trees, as /proc shows them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Calls `visit` for each live descendant of `root`, parents before their children. */
void tree_walk (pid_t root, void (*visit) (pid_t pid, pid_t parent, void *data), void *data);

typedef struct
{
  pid_t parent;
  bool is_keeper;
  unsigned long long cpu_ticks;
  unsigned long long start_ticks;
  unsigned long long resident_pages;
} TreeStat;

/* For a process that has gone, it fails and `stat` is all zeroes. */
bool tree_read_stat (pid_t pid, TreeStat *stat);

/* Writes a process's command as one line with no tab, and returns its length: 0 if it has gone. */
size_t tree_describe (pid_t pid, char *command, size_t size);

/* Whether `pid` runs under a keeper of the ratchet home `home`. A keeper adopts orphans, so
 * neither a double fork nor an emptied environment gets a process out. */
bool tree_is_kept (pid_t pid, const char *home);
