#include "keeper/address.h"
#include "keeper/keeper.h"
#include "keeper/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Nothing tells a process that a full disk has room again. */
#define LOG_RETRY_MS 500

enum
{
  SLOT_SIGNALS,
  SLOT_LISTENER,
  SLOT_INPUT,
  SLOT_OUT,
  SLOT_ERR,
  SLOT_CLIENTS
};

static int
watch_signals (void)
{
  sigset_t watched;

  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  signal (SIGCHLD, SIG_DFL);
  sigemptyset (&watched);
  sigaddset (&watched, SIGCHLD);
  sigaddset (&watched, SIGTERM);
  sigaddset (&watched, SIGINT);
  sigaddset (&watched, SIGHUP);
  sigprocmask (SIG_BLOCK, &watched, NULL);
  return signalfd (-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void
handle_signals (Keeper *self, int fd)
{
  struct signalfd_siginfo info;

  while (read (fd, &info, sizeof info) > 0)
    if (info.ssi_signo != SIGCHLD)
      program_end (self, 0);
  program_reap (self);
}

static void
stop_listening (Keeper *self)
{
  if (self->listener < 0)
    return;
  unlink (self->socket_path);
  close (self->listener);
  self->listener = -1;
}

static void
turn (Keeper *self, int signals)
{
  bool reading = output_is_wanted (self);
  int timeout = program_enforce_end (self);
  size_t client_count = self->client_count;
  struct pollfd fds[SLOT_CLIENTS + MAX_CLIENTS];

  fds[SLOT_SIGNALS] = (struct pollfd){ signals, POLLIN, 0 };
  fds[SLOT_LISTENER] = (struct pollfd){ self->listener, POLLIN, 0 };
  fds[SLOT_INPUT] = (struct pollfd){ self->input.length > 0 ? self->input_fd : -1, POLLOUT, 0 };
  fds[SLOT_OUT] = (struct pollfd){ reading ? self->out.fd : -1, POLLIN, 0 };
  fds[SLOT_ERR] = (struct pollfd){ reading ? self->err.fd : -1, POLLIN, 0 };
  for (size_t i = 0; i < client_count; i++)
    fds[SLOT_CLIENTS + i] =
        (struct pollfd){ self->clients[i].fd,
                         self->clients[i].outgoing.length > 0 ? POLLIN | POLLOUT : POLLIN, 0 };
  if (self->unlogged.length > 0 && (timeout < 0 || timeout > LOG_RETRY_MS))
    timeout = LOG_RETRY_MS;
  poll (fds, SLOT_CLIENTS + client_count, timeout);

  for (size_t i = 0; i < client_count; i++)
    if (fds[SLOT_CLIENTS + i].revents != 0)
      clients_read (self, &self->clients[i]);
  if (fds[SLOT_LISTENER].revents != 0)
    clients_accept (self);
  if (fds[SLOT_OUT].revents != 0)
    output_read (self, &self->out);
  if (fds[SLOT_ERR].revents != 0)
    output_read (self, &self->err);
  if (fds[SLOT_SIGNALS].revents != 0)
    handle_signals (self, signals);
  output_write_log (self);
  buffer_flush (&self->input, self->input_fd);
  clients_flush (self);

  /* A program that is on its way out must not be adopted by the next engine. */
  if (self->log_fd < 0 && self->client_count == 0)
    program_end (self, 0);
  if (self->log_fd < 0 && self->term_at != 0)
    stop_listening (self);
}

static bool
has_unsent (const Keeper *self)
{
  for (size_t i = 0; i < self->client_count; i++)
    if (self->log_fd < 0 && self->clients[i].outgoing.length > 0)
      return true;
  return self->unlogged.length > 0;
}

static int
adopt_fd (int fd)
{
  fcntl (fd, F_SETFD, FD_CLOEXEC);
  return fd;
}

/* Returns the index of the program in `argv`, or 0 with errno set. */
static int
apply_options (Keeper *self, int argc, char **argv, int *shared_fd)
{
  int next_fd = 4;

  for (int i = 2; i + 1 < argc; i++)
    {
      const char *option = argv[i];

      if (strcmp (option, "--") == 0)
        return i + 1;
      if (strcmp (option, "--share") == 0)
        *shared_fd = adopt_fd (next_fd++);
      else if (strcmp (option, "--detach") == 0)
        {
          if (fork () > 0)
            _exit (0);
        }
      else if (strcmp (option, "--wait") == 0)
        poll (&(struct pollfd){ 3, POLLIN, 0 }, 1, -1);
      else if (strcmp (option, "--remove") == 0)
        i++;
      else if (strcmp (option, "--hold") == 0)
        address_connect (argv[++i]);
      else if (strcmp (option, "--listen") == 0)
        {
          self->socket_path = argv[++i];
          self->listener = adopt_fd (next_fd++);
        }
      else if (strcmp (option, "--log") == 0)
        {
          self->log_fd = open (argv[++i], O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
          if (self->log_fd < 0)
            return 0;
        }
      else
        break;
    }
  errno = EINVAL;
  return 0;
}

static void
remove_files (int argc, char **argv)
{
  for (int i = 2; i + 1 < argc && strcmp (argv[i], "--") != 0; i++)
    if (strcmp (argv[i], "--remove") == 0)
      unlink (argv[++i]);
}

int
main (int argc, char **argv)
{
  static Keeper self = { .listener = -1, .log_fd = -1 };
  int signals;
  int shared_fd = -1;
  int program;

  if (argc < 4 || argv[1][0] != '/')
    return probe_main (argc, argv);
  signals = watch_signals ();
  self.home = argv[1];
  program = apply_options (&self, argc, argv, &shared_fd);
  clients_add (&self, 3, true);
  if (program == 0 || !program_start (&self, argv + program, shared_fd))
    {
      dprintf (3, "err %s\nexit 127 0\n", strerror (errno));
      remove_files (argc, argv);
      stop_listening (&self);
      return 1;
    }
  clients_flush (&self);

  while (!self.tree_gone)
    turn (&self, signals);
  remove_files (argc, argv);
  output_finish (&self);
  output_write_log (&self);
  clients_flush (&self);
  while (has_unsent (&self))
    turn (&self, signals);
  stop_listening (&self);
  return 0;
}
