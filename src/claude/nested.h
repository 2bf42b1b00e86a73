/* The `.claude` folders below an agent's own. Claude Code loads the skills of one once the agent
 * touches a file beside or below it, unless git ignores that place. */
#pragma once

#include <gio/gio.h>

/* Their paths. Outside git every folder has to be read, so too many are an error. It blocks. */
GStrv rt_claude_list_nested (const char *folder, GError **error);
