/* The keeper's lines, on both sides. Its main loop does not run, so nothing is started or
 * signalled. */
#include "fuzz.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/socket.h"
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
                     .out = { from_program[0], "out ", "out+ " },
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

RtKept *
fuzz_attach (GSocket **other_end)
{
  g_autofree char *path = rt_home_path ("keeper.sock", NULL);
  g_autoptr (GSocket) listener = rt_socket_listen (path, NULL);
  RtKept *kept = rt_kept_attach (path);

  *other_end = g_socket_accept (listener, NULL, NULL);
  return kept;
}

static void
out_cb (GString *heard, const char *line)
{
  g_string_append_printf (heard, "%s\n", line);
}

static void
strays_cb (RtKept *kept, GStrv commands)
{
  for (GStrv command = commands; *command != NULL; command++)
    g_assert_true (g_utf8_validate (*command, -1, NULL));
}

/* Whatever came before it, a line of output arrives, and then the end. */
static void
fuzz_kept (const FuzzInput *input)
{
  static const char last[] = "\nout last\n";
  g_autoptr (GSocket) keeper = NULL;
  g_autoptr (RtKept) kept = fuzz_attach (&keeper);
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autoptr (GCancellable) ended = g_cancellable_new ();

  g_object_connect (kept, "swapped-signal::out", out_cb, heard, "swapped-signal::err", out_cb,
                    heard, "signal::strays", strays_cb, NULL, "swapped-signal::ended",
                    g_cancellable_cancel, ended, NULL);
  g_socket_send (keeper, input->bytes, input->length, NULL, NULL);
  g_socket_send (keeper, last, strlen (last), NULL, NULL);
  g_socket_shutdown (keeper, FALSE, TRUE, NULL);
  while (!g_cancellable_is_cancelled (ended))
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_utf8_validate (heard->str, -1, NULL));
  g_assert_true (g_str_has_suffix (heard->str, "last\n"));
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

const FuzzTarget keeper_targets[] = { { "keeper", fuzz_keeper },
                                      { "kept", fuzz_kept },
                                      { "processes", fuzz_processes },
                                      { "proc", fuzz_proc },
                                      { NULL } };
