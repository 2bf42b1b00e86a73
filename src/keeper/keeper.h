/* The keeper is the parent of one program. It adopts that program's orphans, ends its whole tree
 * and records its exit. It uses libc alone, so that it also runs on a Flatpak's host.
 *
 *   ratchet-keeper HOME [OPTION…] -- PROGRAM [ARGUMENT…]
 *
 * Descriptor 3 is a socket to its first client.
 *
 *   --listen SOCKET   The next descriptor listens at SOCKET for more clients.
 *   --share           The next descriptor becomes the program's descriptor 3.
 *   --log FILE        Output is appended to FILE, and the program outlives all clients. Without,
 *                     output goes to the clients, and the program ends when the last has gone.
 *   --hold SOCKET     Be a client of another keeper.
 *   --remove FILE     Delete FILE at the end.
 *   --detach          Go on in a child, so that whatever started the keeper can leave.
 *   --wait            Start the program only once the first client has said something, or left.
 *
 * A client sends lines. Half a line from a client that died is dropped.
 *
 *   watch                 Send me the lines below. The first client need not ask.
 *   feed RECORD⇥MESSAGE   Add RECORD to the log and write MESSAGE to the program, as one step.
 *   end MS                After MS milliseconds, SIGTERM the tree, and later SIGKILL it.
 *   strays                Tell me of adopted processes, now and whenever one ends.
 *
 * The keeper sends:
 *
 *   pid PID               The keeper's own, in answer to watch.
 *   out TEXT, err TEXT    A line of output, without --log.
 *   out+ TEXT, err+ TEXT  The same with no line end: a piece of a long line, or the output's end.
 *   grew                  The log is longer.
 *   stalled ERRNO         The log cannot be written and output is held; 0 once it can again.
 *   strays ⇥COMMAND…      The adopted processes.
 *   exit CODE SIGNAL      The tree has gone. With --log, a last line in the log says so instead.
 */
#pragma once

#include "keeper/buffer.h"

#include <sys/types.h>

#define MAX_CLIENTS 512

typedef struct
{
  int fd;
  bool watching;
  Buffer incoming;
  Buffer outgoing;
} Client;

typedef struct
{
  int fd;
  const char *label;
  const char *piece_label;
  Buffer partial;
} Stream;

typedef struct
{
  const char *home;
  const char *socket_path;
  int listener;
  Client clients[MAX_CLIENTS];
  size_t client_count;

  pid_t child; /* 0 once it has exited. */
  int child_status;
  bool tree_gone;
  bool reports_strays;
  long long term_at; /* Monotonic milliseconds, or 0 for not planned. */
  long long kill_at;

  int input_fd;
  Buffer input;
  Stream out;
  Stream err;

  int log_fd;
  Buffer unlogged;
  int log_errno;
} Keeper;

/* program.c */
bool program_start (Keeper *self, char **argv, int shared_fd);
void program_end (Keeper *self, long long grace_ms);
void program_reap (Keeper *self);
void program_report_strays (Keeper *self);

/* Sends the signals that are due, and returns the milliseconds until the next, or -1. */
int program_enforce_end (Keeper *self);

/* clients.c */
void clients_add (Keeper *self, int fd, bool watching);
void clients_accept (Keeper *self);
void clients_read (Keeper *self, Client *client);
void clients_tell (Keeper *self, const char *label, const char *text, size_t length);
void clients_tell_number (Keeper *self, const char *label, int number);
void clients_flush (Keeper *self);
bool clients_are_behind (const Keeper *self);

/* output.c */
bool output_read (Keeper *self, Stream *stream);
bool output_is_wanted (const Keeper *self);
void output_write_log (Keeper *self);
void output_finish (Keeper *self);
