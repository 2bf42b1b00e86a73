#include "keeper/probe.h"

#include "keeper/tree.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_VICTIMS 512
#define TERM_TO_KILL_MS 2000

typedef struct
{
  int fds[MAX_VICTIMS]; /* A pidfd cannot come to mean another process, as an id can. */
  size_t count;
} Victims;

static pid_t
parse_pid (const char *text)
{
  return (pid_t) strtol (text, NULL, 10);
}

static void
print_cb (pid_t pid, pid_t parent, void *root)
{
  char command[512];
  TreeStat stat;

  if (tree_read_stat (pid, &stat) && tree_describe (pid, command, sizeof command) > 0)
    printf ("%d\t%d\t%d\t%llu\t%llu\t%llu\t%s\n", *(pid_t *) root, pid, stat.parent,
            stat.start_ticks, stat.cpu_ticks, stat.resident_pages * getpagesize () / 1024, command);
}

static void
find_cb (pid_t pid, pid_t parent, void *wanted)
{
  if (pid == *(pid_t *) wanted)
    *(pid_t *) wanted = 0;
}

static void
add_victim_cb (pid_t pid, pid_t parent, void *data)
{
  Victims *victims = data;
  int fd = victims->count < MAX_VICTIMS ? (int) syscall (SYS_pidfd_open, pid, 0) : -1;

  if (fd >= 0)
    victims->fds[victims->count++] = fd;
}

static int
end_tree (pid_t root, pid_t pid, unsigned long long start_ticks)
{
  Victims victims = { .count = 0 };
  pid_t missing = pid;
  int patience = TERM_TO_KILL_MS;
  TreeStat stat;

  if (root <= 1 || pid <= 1)
    return 1;
  tree_walk (root, find_cb, &missing);
  add_victim_cb (pid, 0, &victims);
  if (missing != 0 || !tree_read_stat (pid, &stat) || stat.start_ticks != start_ticks)
    return 1;
  tree_walk (pid, add_victim_cb, &victims);
  for (size_t i = 0; i < victims.count; i++)
    syscall (SYS_pidfd_send_signal, victims.fds[i], SIGTERM, NULL, 0);
  for (size_t i = 0; i < victims.count; i++)
    if (poll (&(struct pollfd){ victims.fds[i], POLLIN, 0 }, 1, patience) == 0)
      {
        syscall (SYS_pidfd_send_signal, victims.fds[i], SIGKILL, NULL, 0);
        patience = 0;
      }
  return 0;
}

int
probe_main (int argc, char **argv)
{
  if (argc >= 2 && strcmp (argv[1], "--trees") == 0)
    {
      for (int i = 2; i < argc; i++)
        {
          pid_t root = parse_pid (argv[i]);

          if (root <= 1)
            continue;
          print_cb (root, 0, &root);
          tree_walk (root, print_cb, &root);
        }
      return 0;
    }
  if (argc == 5 && strcmp (argv[1], "--end") == 0)
    return end_tree (parse_pid (argv[2]), parse_pid (argv[3]), strtoull (argv[4], NULL, 10));
  if (argc == 3 && strcmp (argv[1], "--is-kept") == 0)
    return tree_is_kept (getpid (), argv[2]) ? 0 : 1;
  fputs ("ratchet starts this program; it is not for use by hand.\n", stderr);
  return 2;
}
