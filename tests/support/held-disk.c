/* Preloaded, it makes fsync() wait for as long as the file $TEST_DISK/held is there. It adds the
 * path of each one that it then lets through to $TEST_DISK/synced. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int
fsync (int fd)
{
  int folder = open (getenv ("TEST_DISK") ?: "", O_RDONLY | O_CLOEXEC);
  int synced = openat (folder, "synced", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  char path[PATH_MAX] = "";
  char link[32];

  while (faccessat (folder, "held", F_OK, 0) == 0)
    usleep (5000);
  snprintf (link, sizeof link, "/proc/self/fd/%d", fd);
  if (readlink (link, path, sizeof path - 1) > 0)
    dprintf (synced, "%s\n", path);
  close (synced);
  close (folder);
  return (int) syscall (SYS_fsync, fd);
}
