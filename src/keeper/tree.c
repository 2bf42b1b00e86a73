#include "keeper/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct
{
  pid_t pid;
  pid_t parent;
} Process;

static size_t
read_proc (pid_t pid, const char *file, char *text, size_t size)
{
  char path[64];
  ssize_t length = 0;
  int fd;

  snprintf (path, sizeof path, "/proc/%d/%s", pid, file);
  fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd >= 0)
    {
      length = read (fd, text, size - 1);
      close (fd);
    }
  if (length < 0)
    length = 0;
  text[length] = '\0';
  return length;
}

/* 0 for a process that has gone. */
static pid_t
read_parent (pid_t pid, bool *is_keeper)
{
  char stat[256];
  const char *name_end;

  /* "PID (NAME) STATE PARENT …", where NAME may hold anything. */
  read_proc (pid, "stat", stat, sizeof stat);
  name_end = strrchr (stat, ')');
  if (is_keeper != NULL)
    *is_keeper = strstr (stat, "(ratchet-keeper)") != NULL;
  return name_end != NULL && strlen (name_end) > 4 ? (pid_t) strtol (name_end + 4, NULL, 10) : 0;
}

static Process *
list_processes (size_t *count)
{
  DIR *proc = opendir ("/proc");
  Process *all = NULL;
  const struct dirent *entry;

  *count = 0;
  if (proc == NULL)
    return NULL;
  while ((entry = readdir (proc)) != NULL)
    {
      pid_t pid = (pid_t) strtol (entry->d_name, NULL, 10);
      Process *grown;

      if (pid <= 0)
        continue;
      grown = *count % 256 == 0 ? reallocarray (all, *count + 256, sizeof *all) : all;
      if (grown == NULL)
        break;
      all = grown;
      all[(*count)++] = (Process){ pid, read_parent (pid, NULL) };
    }
  closedir (proc);
  return all;
}

void
tree_walk (pid_t root, void (*visit) (pid_t pid, pid_t parent, void *data), void *data)
{
  size_t count;
  Process *all = list_processes (&count);
  size_t found = 0;

  /* Descendants move to the front, which then serves as the queue of parents to look at. */
  for (size_t next = 0; next <= found; next++)
    {
      pid_t parent = next == 0 ? root : all[next - 1].pid;

      for (size_t i = found; i < count; i++)
        if (all[i].parent == parent)
          {
            Process child = all[i];

            all[i] = all[found];
            all[found++] = child;
            visit (child.pid, parent, data);
          }
    }
  free (all);
}

size_t
tree_read_arguments (pid_t pid, char *arguments, size_t size)
{
  return read_proc (pid, "cmdline", arguments, size);
}

bool
tree_is_kept (pid_t pid, const char *home)
{
  while (pid > 1)
    {
      bool is_keeper;
      pid_t parent = read_parent (pid, &is_keeper);

      if (is_keeper)
        {
          char arguments[2 * PATH_MAX];
          size_t length = tree_read_arguments (pid, arguments, sizeof arguments);
          size_t second = strlen (arguments) + 1;

          if (second < length && strcmp (arguments + second, home) == 0)
            return true;
        }
      pid = parent;
    }
  return false;
}
