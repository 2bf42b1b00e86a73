/* Inside a Flatpak, the programs that ratchet starts run on the host, which cannot see /app. */
#pragma once

#include <glib.h>

gboolean rt_sandbox_is_active (void);

/* A path by which a program on the host finds one of our installed files or folders. In a
 * Flatpak that is a copy under the ratchet home, made on first use, which an upgrade of the app
 * leaves alone. Safe on any thread. */
char *rt_sandbox_export (const char *installed_path);

/* A program on the host that runs `ratchet` in the sandbox. */
char *rt_sandbox_export_command (void);

/* The host's command line that runs one of our programs in a new instance of the sandbox. */
GStrv rt_sandbox_dup_run_command (const char *program);

/* Deletes other versions' copies. Call it only while no agent is live. */
void rt_sandbox_prune (void);

/* Where one of the host's paths shows inside the sandbox. */
char *rt_sandbox_map_host_path (const char *path);
