/* Starting the program, and ending all that came of it. */
#include "keeper/keeper.h"
#include "keeper/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Agents get all of an idle PC, but leave the window and the desktop their cores when it is busy.
 */
#define AGENT_NICE 15

#define TERM_TO_KILL_MS 2000

/* A process can fork between our look at /proc and our signal, so SIGKILL is repeated. */
#define KILL_AGAIN_MS 50

static long long
now_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

/* Where the kernel groups processes by session, it is the group's nice value that counts. */
static void
give_way (void)
{
  int group = open ("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);

  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + AGENT_NICE);
  if (group >= 0)
    dprintf (group, "%d", AGENT_NICE);
}

static _Noreturn void
become_program (char **argv, const int fds[3], int shared_fd, bool is_agent)
{
  sigset_t none;

  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGPIPE, SIG_DFL);
  signal (SIGXFSZ, SIG_DFL);

  /* Its own session keeps a careless `kill 0` away from the keeper. */
  setsid ();
  if (is_agent)
    give_way ();
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  for (int i = 0; i < 3; i++)
    dup2 (fds[i], i);
  if (shared_fd >= 0)
    dup2 (shared_fd, 3);
  execvp (argv[0], argv);
  fprintf (stderr, "%s: %s\n", argv[0], strerror (errno));
  _exit (127);
}

bool
program_start (Keeper *self, char **argv, int shared_fd)
{
  int input[2];
  int out[2];
  int err[2];

  if (prctl (PR_SET_CHILD_SUBREAPER, 1) != 0 || pipe2 (input, O_CLOEXEC) != 0
      || pipe2 (out, O_CLOEXEC) != 0 || pipe2 (err, O_CLOEXEC) != 0)
    return false;
  self->child = fork ();
  if (self->child == 0)
    become_program (argv, (int[]){ input[0], out[1], err[1] }, shared_fd, self->log_fd >= 0);

  close (input[0]);
  close (out[1]);
  close (err[1]);
  if (shared_fd >= 0)
    close (shared_fd);
  self->input_fd = input[1];
  self->out = (Stream){ .fd = out[0], .label = "out ", .piece_label = "out+ " };
  self->err = (Stream){ .fd = err[0], .label = "err ", .piece_label = "err+ " };
  fcntl (input[1], F_SETFL, O_NONBLOCK);
  fcntl (out[0], F_SETFL, O_NONBLOCK);
  fcntl (err[0], F_SETFL, O_NONBLOCK);

  /* Only a program with a log is fed; any other must not wait for input. */
  if (self->log_fd < 0)
    {
      close (self->input_fd);
      self->input_fd = -1;
    }
  return self->child > 0;
}

void
program_end (Keeper *self, long long grace_ms)
{
  long long at = now_ms () + (grace_ms < 0 ? 0 : MIN (grace_ms, INT_MAX));

  if (self->kill_at == 0 && (self->term_at == 0 || at < self->term_at))
    self->term_at = at;
}

static void
signal_cb (pid_t pid, pid_t parent, void *number)
{
  kill (pid, *(int *) number);
}

int
program_enforce_end (Keeper *self)
{
  long long now = now_ms ();
  long long due = self->kill_at != 0 ? self->kill_at : self->term_at;

  if (due == 0 || self->tree_gone)
    return -1;
  if (now >= due)
    {
      int number = self->kill_at != 0 ? SIGKILL : SIGTERM;

      tree_walk (getpid (), signal_cb, &number);
      due = self->kill_at = now + (number == SIGKILL ? KILL_AGAIN_MS : TERM_TO_KILL_MS);
    }
  return (int) (due - now);
}

typedef struct
{
  pid_t program;
  Buffer commands;
} Strays;

static void
list_stray_cb (pid_t pid, pid_t parent, void *data)
{
  Strays *strays = data;
  char command[200];
  size_t length;

  if (parent != getpid () || pid == strays->program)
    return;
  length = tree_describe (pid, command, sizeof command);
  if (length == 0)
    return;
  buffer_add_text (&strays->commands, "\t");
  buffer_add (&strays->commands, command, length);
}

void
program_report_strays (Keeper *self)
{
  Strays strays = { .program = self->child };

  self->reports_strays = true;
  buffer_add_text (&strays.commands, "");
  tree_walk (getpid (), list_stray_cb, &strays);
  clients_tell (self, "strays ", strays.commands.data, strays.commands.length);
  buffer_drop (&strays.commands, strays.commands.length);
}

void
program_reap (Keeper *self)
{
  int status;
  pid_t pid;

  while ((pid = waitpid (-1, &status, WNOHANG)) > 0)
    if (pid == self->child)
      {
        self->child = 0;
        self->child_status = status;
        program_end (self, 0);
      }
  self->tree_gone = pid < 0 && errno == ECHILD;
  if (self->reports_strays && self->child != 0)
    program_report_strays (self);
}
