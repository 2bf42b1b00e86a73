/* The secrets that one launch hands to a plugin's servers and hooks. wrapper.h says where. */
#pragma once

#include "plugins/parts/part.h"

/* The first setting that a server cannot do without and that has no value, or NULL. */
const RtPluginSetting *rt_handover_find_missing (RtPlugin *plugin, const RtExtra *server);
