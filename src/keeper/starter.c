/* ratchet-starter FOLDER PROGRAM ARGUMENT…  Becomes PROGRAM, in FOLDER and in a session of its own.
 *
 * GLib has to fork to do as much, and a fork of the window takes longer than a short run of git. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int
main (int argc, char **argv)
{
  if (argc < 3)
    return 2;
  setsid ();
  signal (SIGPIPE, SIG_DFL);
  closefrom (3);
  if (chdir (argv[1]) == 0)
    execv (argv[2], argv + 2);
  perror (argv[2]);
  return 127;
}
