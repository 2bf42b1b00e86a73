/* Where ratchet keeps what it stores, and where its own parts are installed. */
#pragma once

#include <glib.h>

/* ~/.ratchet or RATCHET_HOME, absolute. */
const char *rt_home (void);
char *rt_home_path (const char *first, ...) G_GNUC_NULL_TERMINATED;
gboolean rt_home_create (GError **error);

/* These go by the place of the running program, so an installation can be moved. To hand such a
 * path to another program, see rt_sandbox_export(). */
char *rt_libexec_path (const char *program);
char *rt_data_path (const char *relative);

/* `ratchet` and the keeper, as a program that we start can run them. */
char *rt_command_path (void);
char *rt_keeper_path (void);

/* Sets the locale and finds the translations. Every program's first call. */
void rt_i18n_init (void);

/* A typed path made absolute, with a leading ~ expanded. */
char *rt_path_expand (const char *path);

/* A path with the user's home folder shortened to ~, for display. */
char *rt_path_abbreviate (const char *path);

/* Resolves links. Fails with a message for the owner unless `path` is a folder. */
char *rt_path_resolve_folder (const char *path, GError **error);

/* Whether `path` is `folder` or lies below it. Both must be resolved already. */
gboolean rt_path_is_within (const char *path, const char *folder);
