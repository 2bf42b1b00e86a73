/* The keeper's lines. Its main loop does not run, so nothing is started or signalled. */
#include "fuzz.h"

#include "base/files.h"
#include "keeper/keeper.h"
#include "keeper/tree.h"
#include "machine/processes.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#define PIPE_BYTES 4096

static void
assert_whole_lines (const Buffer *buffer)
{
  g_assert_true (buffer->length == 0 || buffer->data[buffer->length - 1] == '\n');
}

/* The input comes in pieces, from a client and from the program alike. */
static void
fuzz_keeper (const FuzzInput *input)
{
  static Keeper keeper;
  Client *client = keeper.clients;
  Buffer *const buffers[] = { &keeper.input, &keeper.unlogged, &keeper.out.partial,
                              &client->incoming, &client->outgoing };
  g_autofree char *path = fuzz_write ("log", "", 0);
  g_auto (RtFd) log = open (path, O_RDWR | O_APPEND | O_CLOEXEC);
  gsize size = MIN (1 + input->length / (1 + input->length % 7), PIPE_BYTES);
  int from_client[2];
  int from_program[2];

  g_assert_no_errno (pipe2 (from_client, O_NONBLOCK));
  g_assert_no_errno (pipe2 (from_program, O_NONBLOCK));
  keeper = (Keeper){ .child = getpid (),
                     .log_fd = input->length % 5 > 0 ? log : -1,
                     .out = { from_program[0], "out " },
                     .err = { -1 } };
  clients_add (&keeper, from_client[0], TRUE);
  for (gsize at = 0; at < input->length; at += size)
    {
      size = MIN (size, input->length - at);
      g_assert_cmpint (write (from_client[1], input->bytes + at, size), ==, size);
      g_assert_cmpint (write (from_program[1], input->bytes + at, size), ==, size);
      clients_read (&keeper, client);
      output_read (&keeper, &keeper.out);
      assert_whole_lines (&keeper.input);
      assert_whole_lines (&keeper.unlogged);
      assert_whole_lines (&client->outgoing);
    }
  close (from_client[1]);
  close (from_program[1]);
  clients_read (&keeper, client);
  output_finish (&keeper);
  assert_whole_lines (&keeper.unlogged);
  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    buffer_drop (buffers[i], buffers[i]->length);
}

static void
fuzz_processes (const FuzzInput *input)
{
  g_autoptr (GArray) processes = rt_processes_parse (input->bytes);

  for (guint i = 0; i < processes->len; i++)
    {
      RtProcess *process = &g_array_index (processes, RtProcess, i);

      fuzz_assert_line (process->command);
      g_assert_cmpuint (process->depth, <=, i > 0 ? process[-1].depth + 1 : 0);
    }
}

/* All that a process decides of its line in /proc is its name. */
static void
fuzz_proc (const FuzzInput *input)
{
  TreeStat before;
  TreeStat named;

  g_assert_true (tree_read_stat (getpid (), &before));
  g_assert_no_errno (prctl (PR_SET_NAME, input->bytes));
  g_assert_true (tree_read_stat (getpid (), &named));
  g_assert_cmpint (named.parent, ==, getppid ());
  g_assert_cmpuint (named.start_ticks, ==, before.start_ticks);
  prctl (PR_SET_NAME, "fuzz");
}

const FuzzTarget keeper_targets[] = {
  { "keeper", fuzz_keeper }, { "processes", fuzz_processes }, { "proc", fuzz_proc }, { NULL }
};
