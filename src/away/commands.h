/* Whether a shell command line stays within the owner's list.
 *
 * An entry is a command, word for word, and may end in * for any further plain arguments. A line
 * is allowed if it is an entry exactly, or if it is plain commands, joined by && || ; or |, that
 * each match one. Whatever the shell would expand or redirect is not plain. */
#pragma once

#include <glib.h>

#define RT_AWAY_MAX_COMMAND_BYTES 4096

/* The entries that allow `line`, joined by ", "; or NULL if it is not allowed. */
char *rt_away_match_command (const char *line, const char *const *entries);

gboolean rt_away_check_entry (const char *entry, GError **error);

/* Whether `line` is one plain command, and so would make a good entry. */
gboolean rt_away_is_plain_command (const char *line);
