/* The secrets that one launch hands to a plugin's servers and hooks. They lie in a private file,
 * {ENTRY: {NAME: value}}, from which each wrapper takes its own entry. */
#pragma once

#include "plugins/parts/part.h"

char *rt_handover_name_entry (const RtExtra *extra);

/* The first setting that a server cannot do without and that has no value, or NULL. */
const RtPluginSetting *rt_handover_find_missing (RtPlugin *plugin, const RtExtra *server);

/* Writes the file, or removes it if there is nothing to hand over. `headers` is by server. */
gboolean rt_handover_write (RtPlugin *plugin, RtAgent *agent, JsonObject *headers, GError **error);

/* Deletes the files of launches that a crash has left behind. */
void rt_handover_sweep (RtAgents *agents);
