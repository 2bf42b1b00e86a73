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

bool
tree_read_stat (pid_t pid, TreeStat *stat)
{
  /* Numbered as in proc(5). */
  enum
  {
    PARENT = 4,
    USER_TIME = 14,
    SYSTEM_TIME = 15,
    START_TIME = 22,
    RESIDENT = 24
  };
  unsigned long long fields[RESIDENT + 1] = { 0 };
  char text[512];
  char *at;

  /* "PID (NAME) STATE PARENT …", where NAME may hold anything. */
  read_proc (pid, "stat", text, sizeof text);
  at = strrchr (text, ')');
  at = at != NULL && strlen (at) > 4 ? at + 4 : NULL;
  for (int i = PARENT; at != NULL && i <= RESIDENT; i++)
    fields[i] = strtoull (at, &at, 10);
  *stat =
      (TreeStat){ (pid_t) fields[PARENT], strstr (text, "(ratchet-keeper)") != NULL,
                  fields[USER_TIME] + fields[SYSTEM_TIME], fields[START_TIME], fields[RESIDENT] };
  return at != NULL;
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
      TreeStat stat;

      if (pid <= 0 || !tree_read_stat (pid, &stat))
        continue;
      grown = *count % 256 == 0 ? reallocarray (all, *count + 256, sizeof *all) : all;
      if (grown == NULL)
        break;
      all = grown;
      all[(*count)++] = (Process){ pid, stat.parent };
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
tree_describe (pid_t pid, char *command, size_t size)
{
  size_t length = read_proc (pid, "cmdline", command, size);

  while (length > 0 && command[length - 1] == '\0')
    length--;
  for (size_t i = 0; i < length; i++)
    if ((unsigned char) command[i] < ' ')
      command[i] = ' ';
  return length;
}

bool
tree_is_kept (pid_t pid, const char *home)
{
  TreeStat stat;

  for (; pid > 1 && tree_read_stat (pid, &stat); pid = stat.parent)
    {
      if (stat.is_keeper)
        {
          char arguments[2 * PATH_MAX];
          size_t length = read_proc (pid, "cmdline", arguments, sizeof arguments);
          size_t second = strlen (arguments) + 1;

          if (second < length && strcmp (arguments + second, home) == 0)
            return true;
        }
    }
  return false;
}
