/* What the owner's switches and settings leave of a plugin's extras. */
#pragma once

#include "plugins/plugin.h"

/* For rt_extras_generate(). */
JsonObject *rt_extras_list_choices (RtPlugin *plugin);

/* Such as "server search skipped: needs setting: api-key", for each. NULL if none is left out. */
char *rt_extras_describe_missing (RtPlugin *plugin);
