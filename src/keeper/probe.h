/* Questions about processes. They are the keeper's because, from inside a Flatpak, only a program
 * on the host can see the host's processes.
 *
 *   ratchet-keeper --trees PID…          A line for each process of each tree, its root included:
 *                                        root, pid, parent, start time in ticks, CPU ticks, RSS in
 *                                        KiB and command, with tabs between.
 *   ratchet-keeper --end ROOT PID START  Ends PID and its descendants, if it is below ROOT and is
 *                                        still the process that started at START.
 *   ratchet-keeper --is-kept HOME        Succeeds under a keeper of that home.
 */
#pragma once

/* Returns the exit code. */
int probe_main (int argc, char **argv);
