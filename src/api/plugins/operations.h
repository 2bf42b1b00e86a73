#pragma once

#include "api/call.h"

typedef JsonNode *(*RtPluginOperation) (RtCall *call, RtPlugin *plugin, GError **error);

/* Runs `operation` on the plugin that the argument "name" names, as it is on disk now. */
JsonNode *rt_call_with_plugin (RtCall *call, RtPluginOperation operation);
