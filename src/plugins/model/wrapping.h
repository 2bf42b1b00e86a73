/* What the engine and the wrappers around a plugin's hooks and servers agree on.
 *
 * A wrapper is `ratchet plugin wrap KIND PLAN`. PLAN is a JSON file in the generated copy, and
 * holds no secret:
 *
 *   "plugin"        Its name.
 *   "argv", "env"   What to start. With "expands", ${NAME} in them comes from the environment.
 *   "base", "cwd"   Where: a folder within `base`. Without them, the agent's folder.
 *   "headers"       For a remote server.
 *   "secrets"       Its entry in the handover: more variables, or more headers.
 *   "event", "timeout", "blocks"   For a hook.
 *   "commands"      For the guard: by Claude Code's name for each, {"tools", "shells", "env"}.
 */
#pragma once

#include <glib.h>

/* Tells a wrapper whose launch it serves. */
#define RT_AGENT_VARIABLE "RATCHET_AGENT_ID"

/* The files of one launch, which go with its process. */
#define RT_LAUNCH_HANDOVER "secrets"
#define RT_LAUNCH_MARKS "marks" /* JSON lines that tell the guard what has happened. */

char *rt_launch_file_path (const char *agent_id, const char *plugin, const char *kind);

/* Replaces each ${NAME} that `values` has, in one pass. All other text stays. */
char *rt_variables_fill (const char *text, GHashTable *values);

/* The same for ${NAME} and ${NAME:-DEFAULT}, from an environment, as Claude Code does it. */
char *rt_variables_expand (const char *text, GStrv environment);

/* Adds each NAME to `names`, which takes them, once. */
void rt_variables_list (const char *text, GPtrArray *names);
