/* The names and the lifetime of the generated copies that copy.h describes. A changed plugin gets a
 * new copy, and the old one stays for as long as an agent that started with it lives. */
#pragma once

#include "plugins/plugins.h"

/* The name of the copy that the plugin needs now; and the folder of a name, or with NULL of all. */
char *rt_copy_name (RtPlugin *plugin);
char *rt_copy_path (const char *copy);

/* Notes that the agent is being launched with it. */
void rt_copy_note_use (const char *copy, RtAgent *agent);

/* Whether the agent is live, and was launched with it. `copy` may be NULL. */
gboolean rt_copy_is_used_by (const char *copy, RtAgent *agent);
