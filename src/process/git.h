/* The owner's git. */
#pragma once

#include "process/run.h"

/* A git command in `folder` that takes no optional lock, starts no file-system monitor and never
 * asks for a password. Variables that would point it at another repo are unset. */
RtCommand *rt_git_new (const char *folder, const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Adds `-c SETTING`, where that is "KEY=VALUE". */
void rt_git_configure (RtCommand *command, const char *setting);

/* These take `command`, and block. A failure is an error in git's own words. */
RtOutput *rt_git_run (RtCommand *command, GCancellable *cancellable, GError **error);

/* What it printed, less the final newline. */
char *rt_git_read (RtCommand *command, GCancellable *cancellable, GError **error);

/* Whether it succeeded. */
gboolean rt_git_do (RtCommand *command, GCancellable *cancellable, GError **error);

/* The fields that a command with -z printed. */
GPtrArray *rt_git_list (RtCommand *command, GError **error);
GPtrArray *rt_git_split (const RtOutput *output);

/* Makes `fields` the input of a command with -z, and gives `command`. */
RtCommand *rt_git_feed (RtCommand *command, GPtrArray *fields);

/* For what the git `command` would never print, but a script that stands in for git might. */
gboolean rt_git_fail_unexpected (const char *command, GError **error);
