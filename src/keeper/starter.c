/* ratchet-starter COUNT FOLDER PROGRAM ARGUMENT…
 *
 * Becomes PROGRAM, in FOLDER and in a session of its own, with only its first COUNT descriptors.
 *
 * GLib has to fork to do as much, and a fork of the window takes longer than a short run of git. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int
main (int argc, char **argv)
{
  if (argc < 4)
    return 2;
  setsid ();
  signal (SIGPIPE, SIG_DFL);
  closefrom ((int) strtol (argv[1], NULL, 10));
  if (chdir (argv[2]) == 0)
    execv (argv[3], argv + 3);
  perror (argv[3]);
  return 127;
}
